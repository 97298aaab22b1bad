#define TINYGLTF_IMPLEMENTATION
#include "io/gltf/own_tinygltf.h"
