#include "lab/effects.h"

#include <math.h>
#include <string.h>

void effects_add(Effects *effects, const int8_t *signs, int32_t half_points) {
    const double lead = half_points / 4.0 - 0.5;
    for (int32_t i = 0; i < effects->factors; i++) {
        for (int32_t j = 0; j < effects->factors; j++)
            effects->products[i][j] += signs[i] * signs[j];
        effects->leads[i] += signs[i] * lead;
    }
    effects->squares += lead * lead;
    effects->pairs++;
}

// Gauss-Jordan, in place. A matrix of products is positive semidefinite, so it needs no pivoting.
static bool invert(double matrix[MAX_FACTORS][MAX_FACTORS], int32_t size) {
    for (int32_t pivot = 0; pivot < size; pivot++) {
        const double divisor = matrix[pivot][pivot];
        if (divisor < 1e-6) return false;
        matrix[pivot][pivot] = 1;
        for (int32_t j = 0; j < size; j++) matrix[pivot][j] /= divisor;
        for (int32_t i = 0; i < size; i++) {
            if (i == pivot) continue;
            const double factor = matrix[i][pivot];
            matrix[i][pivot] = 0;
            for (int32_t j = 0; j < size; j++) matrix[i][j] -= factor * matrix[pivot][j];
        }
    }
    return true;
}

bool effects_estimate(const Effects *effects, EloEstimate *estimates) {
    const int32_t count = effects->factors;
    double inverse[MAX_FACTORS][MAX_FACTORS], gains[MAX_FACTORS] = {0}, residual = effects->squares;
    memcpy(inverse, effects->products, sizeof inverse);
    if (effects->pairs <= count || !invert(inverse, count)) return false;
    for (int32_t i = 0; i < count; i++) {
        for (int32_t j = 0; j < count; j++) gains[i] += inverse[i][j] * effects->leads[j];
        residual -= gains[i] * effects->leads[i];
    }
    const double variance = fmax(residual, 0) / (double)(effects->pairs - count);
    for (int32_t i = 0; i < count; i++)
        estimates[i] = elo_of_mean(0.5 + gains[i], variance * inverse[i][i]);
    return true;
}
