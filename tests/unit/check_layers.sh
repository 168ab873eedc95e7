#!/usr/bin/env bash
# Fails if an include points down the list of layers, or a layer uses a library that is not its own.
cd "$(dirname "$0")/../.." || exit 2
status=0

# forbid PATTERN FOLDER...
forbid() {
  grep -rnE "^#include [\"<]($1)" "${@:2}" && status=1
}

notation='stolb/(words|notation|record|diagram)\.h|notation/'
analysis='stolb/(control|machine|shard|pool|table|perft|evaluate|agent|agent_text|odds|playout|sample)\.h|analysis/'
forbid "$notation" src/core
forbid "$analysis" src/core src/notation
forbid 'io/' include src/core src/notation src/analysis
forbid 'commands/|jansson' include src/core src/notation src/analysis src/io
forbid 'lua|lauxlib' include src/core src/notation src/analysis src/io src/commands
forbid 'shell/|readline' include src/core src/notation src/analysis src/io src/commands src/lua
exit $status
