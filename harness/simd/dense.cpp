#include "headbench/simd/dense.hpp"

#include <algorithm>

#include "headbench/simd/transpose.hpp"
#include "lane_runs.hpp"
#include "product.hpp"

namespace headbench::simd {
namespace {

// Sparse products need a row for each lane.
thread_local TileBuffer inputs_by_lane, outputs_by_lane, transposed_weights;

float* room(TileBuffer& buffer, size_t rows, size_t stride) {
  if (buffer.size() < tile_count(rows * stride)) buffer.resize(tile_count(rows * stride));
  return buffer[0].data();
}

LaneRows rows_of(const float* by_lane, size_t stride) {
  LaneRows rows;
  for (size_t lane = 0; lane < lane_count; ++lane) rows[lane] = by_lane + lane * stride;
  return rows;
}

void dense_in_full(const DenseTerms& terms, ConstTile in, Tile out) {
  multiply({.rows = out.size(),
            .columns = lane_count,
            .depth = in.size(),
            .a = terms.weights,
            .a_row_step = 1,
            .a_depth_step = weight_stride(out.size()),
            .b = in[0].data(),
            .c = out[0].data(),
            .stride = lane_count,
            .addend = terms.addend.empty() ? nullptr : terms.addend[0].data(),
            .bias = terms.bias,
            .relu = terms.relu});
}

void dense_skipping_zeros(const DenseTerms& terms, ConstTile in, Tile out) {
  const size_t in_stride = weight_stride(in.size());
  const size_t stride = weight_stride(out.size());
  float* inputs = room(inputs_by_lane, lane_count, in_stride);
  float* sums = room(outputs_by_lane, lane_count, stride);
  SparseProduct product{.rows = lane_count,
                        .columns = out.size(),
                        .depth = in.size(),
                        .a = inputs,
                        .a_stride = in_stride,
                        .b = terms.weights,
                        .c = sums,
                        .stride = stride,
                        .addend = terms.bias};
  if (!terms.addend.empty()) {
    transpose(terms.addend, sums);
    for (size_t lane = 0; terms.bias && lane < lane_count; ++lane) {
      float* row = sums + lane * stride;
      std::transform(row, row + out.size(), terms.bias, row, std::plus());
    }
    product.addend = sums;
    product.addend_stride = stride;
  }
  transpose(in, inputs);
  multiply_sparse(product);
  transpose_back(rows_of(sums, stride), terms.relu ? Write::relu : Write::plain, out);
}

// Sums the first rows once for each run of lanes, and the others as usual.
void dense_sharing_runs(const DenseTerms& terms, LaneRuns runs, ConstTile in, Tile out) {
  const size_t in_stride = weight_stride(runs.rows);
  const size_t stride = weight_stride(out.size());
  float* inputs = room(inputs_by_lane, LaneRuns::most, in_stride);
  float* sums = room(outputs_by_lane, LaneRuns::most, stride);
  LaneRows rows;
  size_t count = 0;
  for (size_t lane = 0; lane < lane_count; ++lane) {
    if ((runs.starts >> lane & 1) != 0) {
      for (size_t i = 0; i < runs.rows; ++i) inputs[count * in_stride + i] = in[i][lane];
      ++count;
    }
    rows[lane] = sums + (count - 1) * stride;
  }
  multiply_sparse({.rows = count,
                   .columns = out.size(),
                   .depth = runs.rows,
                   .a = inputs,
                   .a_stride = in_stride,
                   .b = terms.weights,
                   .c = sums,
                   .stride = stride,
                   .addend = terms.bias});
  if (runs.rows == in.size())
    return transpose_back(rows, terms.relu ? Write::relu : Write::plain, out);
  DenseTerms rest{.weights = terms.weights + runs.rows * stride, .relu = terms.relu};
  if (count == 1) {
    rest.bias = sums;
  } else {
    transpose_back(rows, Write::plain, out);
    rest.addend = out;
  }
  dense_in_full(rest, in.subspan(runs.rows), out);
}

void add_weight_gradient(ConstTile in, const float* by_lane, size_t outputs, float* sums) {
  const size_t stride = weight_stride(outputs);
  const float* a = in[0].data();
  if (is_sparse(in, outputs)) {
    multiply_sparse({.rows = in.size(),
                     .columns = outputs,
                     .depth = lane_count,
                     .a = a,
                     .a_stride = lane_count,
                     .b = by_lane,
                     .c = sums,
                     .stride = stride,
                     .addend = sums,
                     .addend_stride = stride});
  } else {
    multiply({.rows = in.size(),
              .columns = outputs,
              .depth = lane_count,
              .a = a,
              .a_row_step = lane_count,
              .a_depth_step = 1,
              .b = by_lane,
              .c = sums,
              .stride = stride,
              .addend = sums});
  }
}

void add_input_gradient(const float* weights, ConstTile out_gradient, const float* by_lane,
                        Tile in_gradient) {
  const size_t inputs = in_gradient.size();
  const size_t outputs = out_gradient.size();
  if (!is_sparse(out_gradient, inputs)) {
    float* sums = in_gradient[0].data();
    multiply({.rows = inputs,
              .columns = lane_count,
              .depth = outputs,
              .a = weights,
              .a_row_step = weight_stride(outputs),
              .a_depth_step = 1,
              .b = out_gradient[0].data(),
              .c = sums,
              .stride = lane_count,
              .addend = sums});
    return;
  }
  const size_t stride = weight_stride(inputs);
  float* transposed = room(transposed_weights, outputs, stride);
  float* sums = room(inputs_by_lane, lane_count, stride);
  transpose_matrix({weights, inputs, outputs, weight_stride(outputs)}, transposed, stride);
  multiply_sparse({.rows = lane_count,
                   .columns = inputs,
                   .depth = outputs,
                   .a = by_lane,
                   .a_stride = weight_stride(outputs),
                   .b = transposed,
                   .c = sums,
                   .stride = stride});
  transpose_back(rows_of(sums, stride), Write::add, in_gradient);
}

}  // namespace

void dense(const DenseTerms& terms, ConstTile in, Tile out) {
  constexpr size_t fewest_shared_rows = 6;
  // Looking for a shortcut costs as much as an output or two.
  if (out.size() <= 2) return dense_in_full(terms, in, out);
  const LaneRuns runs = terms.addend.empty() ? leading_runs(in) : LaneRuns{};
  if (runs.rows < in.size() && is_sparse(in, out.size())) {
    dense_skipping_zeros(terms, in, out);
  } else if (runs.rows >= fewest_shared_rows) {
    dense_sharing_runs(terms, runs, in, out);
  } else {
    dense_in_full(terms, in, out);
  }
}

void dense_backward(const float* weights, ConstTile in, ConstTile out_gradient,
                    const DenseGradients& sums) {
  float* by_lane = room(outputs_by_lane, lane_count, weight_stride(out_gradient.size()));
  transpose(out_gradient, by_lane);
  add_weight_gradient(in, by_lane, out_gradient.size(), sums.weights);
  Lanes ones;
  ones.fill(1);
  if (sums.bias) add_weight_gradient({&ones, 1}, by_lane, out_gradient.size(), sums.bias);
  if (!sums.in.empty()) add_input_gradient(weights, out_gradient, by_lane, sums.in);
}

}  // namespace headbench::simd
