/* The suite of tests/conformance, on Debian testing's engines. */
#include "tests/conformance/suite.h"

TODAY_SUITE(today_conformance);

CONFORM(today_conformance, love)
CONFORM(today_conformance, pyglet)
