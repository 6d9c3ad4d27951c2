#pragma once

#include "bridge_model.h"
#include "bridge_renderer.h"
#include "bridge_wrappers.h"
