/* Files that the assembler copies into the program. */
#pragma once

/* Defines `name` as the bytes of a file, aligned for any vector and followed by a zero byte. The
   symbol is global, since link-time optimisation may put its users in another unit. The Makefile
   must name the file as a prerequisite of the object. */
#define EMBED(Type, name, path)                                                                    \
  __asm__(".pushsection .rodata\n.balign 64\n.globl " #name "\n.hidden " #name "\n" #name ":\n"    \
          ".incbin \"" path "\"\n.byte 0\n.popsection");                                           \
  extern const Type(name)[] __attribute__((visibility("hidden")))
