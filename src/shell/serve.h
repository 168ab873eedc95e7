/* `stolb --engine`: the engine's side of the protocol in stolb-engine(7). */
#pragma once

#include "session/command.h"

/* Answers standard input up to its end, or to `quit`. The sink prints a divide. */
bool serve_protocol(Session *session, Sink *sink, Error *error);
