#pragma once

#include "headbench/simd/tile.hpp"

namespace headbench::simd {

// From a tile to a row for each lane: lanes x weight_stride(in.size()), with zeros for padding.
void transpose(ConstTile in, float* out);

// The way back. Lanes may share a row, and each row is read up to a multiple of four.
using LaneRows = std::array<const float*, lane_count>;
enum class Write { plain, relu, add };
void transpose_back(const LaneRows& rows, Write how, Tile out);

struct Matrix {
  const float* values;
  size_t rows, columns, stride;
};

// For any sizes, with no padding read or written.
void transpose_matrix(const Matrix& in, float* out, size_t out_stride);

}  // namespace headbench::simd
