// The dense linear algebra of a Gaussian process. Matrices are column-major, and each call works in place.
// The wrapper is core/optimize/linalg.ts.
#include <Eigen/Cholesky>
#include <cmath>

#include "arguments.h"

using Matrix = Eigen::Map<Eigen::MatrixXd>;

static Matrix square(const Napi::Value& value) {
  const Span<double> array = arrayOf<double>(value, "matrix");
  const size_t order = std::llround(std::sqrt(array.size));
  require(order > 0 && order * order == array.size, "matrix");
  return Matrix(array.data, order, order);
}

static void requireApart(const Matrix& a, const Matrix& b, const char* name) {
  requireApart(Span<const double>{a.data(), size_t(a.size())}, Span<const double>{b.data(), size_t(b.size())}, name);
}

static Matrix columns(const Napi::Value& value, Eigen::Index rows) {
  const Span<double> array = arrayOf<double>(value, "right-hand side");
  require(array.size % rows == 0, "right-hand side");
  return Matrix(array.data, rows, array.size / rows);
}

// Replaces the lower triangle of K with L, where K = L Lᵀ. False where K is not positive definite.
static Napi::Value cholesky(const Napi::CallbackInfo& info) {
  Matrix matrix = square(info[0]);
  const Eigen::LLT<Eigen::Ref<Eigen::MatrixXd>> factor(matrix);
  return Napi::Boolean::New(info.Env(), factor.info() == Eigen::Success && matrix.diagonal().allFinite());
}

// B becomes L⁻¹ B, or L⁻ᵀ B.
template <bool transposed>
static void solve(const Napi::CallbackInfo& info) {
  const Matrix factor = square(info[0]);
  Matrix right = columns(info[1], factor.rows());
  requireApart(factor, right, "right-hand side");
  if (right.size() == 0) return;
  if constexpr (transposed)
    factor.transpose().triangularView<Eigen::Upper>().solveInPlace(right);
  else
    factor.triangularView<Eigen::Lower>().solveInPlace(right);
}

// Fills the lower triangle of the second matrix with that of K⁻¹ = L⁻ᵀ L⁻¹. Column j of K⁻¹, from the diagonal down,
// needs only the part of L from row and column j on, which is a third of the work of solving for the whole identity.
static void invert(const Napi::CallbackInfo& info) {
  const Matrix factor = square(info[0]);
  Matrix inverse = square(info[1]);
  const Eigen::Index order = factor.rows();
  require(inverse.rows() == order, "matrix");
  requireApart(factor, inverse, "matrix");
  inverse.setIdentity();
  constexpr Eigen::Index blockWidth = 48;
  for (Eigen::Index first = 0; first < order; first += blockWidth) {
    const Eigen::Index rows = order - first;
    auto block = inverse.block(first, first, rows, std::min(blockWidth, rows));
    const auto corner = factor.bottomRightCorner(rows, rows);
    corner.triangularView<Eigen::Lower>().solveInPlace(block);
    corner.transpose().triangularView<Eigen::Upper>().solveInPlace(block);
  }
}

void exportLinearAlgebra(Napi::Env env, Napi::Object exports) {
  exports.Set("cholesky", Napi::Function::New(env, cholesky));
  exports.Set("solveLower", Napi::Function::New(env, solve<false>));
  exports.Set("solveUpper", Napi::Function::New(env, solve<true>));
  exports.Set("invert", Napi::Function::New(env, invert));
}
