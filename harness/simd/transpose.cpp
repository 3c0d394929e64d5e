#include "headbench/simd/transpose.hpp"

#include "headbench/simd/dense.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "transpose.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h must come first.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace headbench::simd::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::CappedTag<float, 16>;
constexpr size_t width = hn::MaxLanes(Floats());

#if HWY_TARGET != HWY_SCALAR
// Four values from every fourth row, side by side.
template <class Tag>
HWY_INLINE hn::Vec<Tag> load_blocks(Tag d, const float* const* rows, size_t column) {
  if constexpr (hn::MaxLanes(Tag()) == 4) {
    return hn::LoadU(d, rows[0] + column);
  } else {
    const hn::Half<Tag> half;
    return hn::Combine(d, load_blocks(half, rows + hn::MaxLanes(half), column),
                       load_blocks(half, rows, column));
  }
}
#endif

// Calls store(column, first_row, values) with each column's values in a vector's worth of rows.
// Rows must be whole vectors in number, and columns are rounded up to fours.
template <class RowAt, class Store>
HWY_INLINE void for_each_column(size_t row_count, size_t columns, RowAt row_at, Store store) {
  const Floats d;
  for (size_t first = 0; first < row_count; first += width) {
    std::array<const float*, width> rows;
    for (size_t i = 0; i < width; ++i) rows[i] = row_at(first + i);
#if HWY_TARGET == HWY_SCALAR
    for (size_t at = 0; at < columns; ++at) store(at, first, hn::LoadU(d, rows[0] + at));
#else
    for (size_t at = 0; at < columns; at += 4) {
      const auto r0 = load_blocks(d, &rows[0], at);
      const auto r1 = load_blocks(d, &rows[1], at);
      const auto r2 = load_blocks(d, &rows[2], at);
      const auto r3 = load_blocks(d, &rows[3], at);
      const auto low02 = hn::InterleaveLower(d, r0, r2);
      const auto low13 = hn::InterleaveLower(d, r1, r3);
      const auto high02 = hn::InterleaveUpper(d, r0, r2);
      const auto high13 = hn::InterleaveUpper(d, r1, r3);
      store(at, first, hn::InterleaveLower(d, low02, low13));
      store(at + 1, first, hn::InterleaveUpper(d, low02, low13));
      store(at + 2, first, hn::InterleaveLower(d, high02, high13));
      store(at + 3, first, hn::InterleaveUpper(d, high02, high13));
    }
#endif
  }
}

void transpose(ConstTile in, float* out) {
  static constexpr Lanes zeros{};
  const size_t stride = weight_stride(in.size());
  for_each_column(
      stride, lane_count, [=](size_t row) { return (row < in.size() ? in[row] : zeros).data(); },
      [=](size_t lane, size_t row, auto values)
          HWY_ATTR { hn::StoreU(values, Floats(), out + lane * stride + row); });
}

void transpose_matrix(const Matrix& in, float* out, size_t out_stride) {
  const auto [values, rows, columns, stride] = in;
  const size_t vector_rows = rows / width * width;
  const size_t vector_columns = columns / 4 * 4;
  for_each_column(
      vector_rows, vector_columns,
      [matrix = in](size_t row) { return matrix.values + row * matrix.stride; },
      [=](size_t column, size_t row, auto part)
          HWY_ATTR { hn::StoreU(part, Floats(), out + column * out_stride + row); });
  for (size_t column = 0; column < columns; ++column) {
    for (size_t row = column < vector_columns ? vector_rows : 0; row < rows; ++row) {
      out[column * out_stride + row] = values[row * stride + column];
    }
  }
}

template <Write How>
HWY_INLINE void write_tile(const LaneRows& rows, Tile out) {
  for_each_column(
      lane_count, out.size(), [&](size_t lane) { return rows[lane]; },
      [=](size_t row, size_t lane, auto values) HWY_ATTR {
        if (row >= out.size()) return;
        const Floats d;
        if (How == Write::relu) values = hn::Max(hn::Zero(d), values);
        if (How == Write::add) values = hn::Add(values, hn::LoadU(d, &out[row][lane]));
        hn::StoreU(values, d, &out[row][lane]);
      });
}

void transpose_back(const LaneRows& rows, Write how, Tile out) {
  if (how == Write::plain) write_tile<Write::plain>(rows, out);
  if (how == Write::relu) write_tile<Write::relu>(rows, out);
  if (how == Write::add) write_tile<Write::add>(rows, out);
}

}  // namespace headbench::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace headbench::simd {
HWY_EXPORT(transpose);
HWY_EXPORT(transpose_matrix);
HWY_EXPORT(transpose_back);

void transpose(ConstTile in, float* out) { HWY_DYNAMIC_DISPATCH(transpose)(in, out); }

void transpose_matrix(const Matrix& in, float* out, size_t out_stride) {
  HWY_DYNAMIC_DISPATCH(transpose_matrix)(in, out, out_stride);
}

void transpose_back(const LaneRows& rows, Write how, Tile out) {
  HWY_DYNAMIC_DISPATCH(transpose_back)(rows, how, out);
}

}  // namespace headbench::simd
#endif
