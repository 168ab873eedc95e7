/* stolb as an engine: the other side of stolb-engine(7). */
#pragma once

#include "session/session.h"

/* Obeys standard input until it ends, or says quit. */
bool serve_protocol(Session *session, Error *error);
