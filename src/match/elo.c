#include "match/elo.h"

#include <math.h>

// A pair's score as a fraction of its two points.
static double fraction_of(int32_t index) {
    return index / (PAIR_SCORES - 1.0);
}

static double expected_score(double elo) {
    return 1 / (1 + pow(10, -elo / 400));
}

static double elo_of(double score) {
    const double bounded = fmin(fmax(score, 1e-3), 1 - 1e-3);
    return 400 * log10(bounded / (1 - bounded));
}

int64_t pairs_total(const Pentanomial *pairs) {
    int64_t total = 0;
    for (int32_t i = 0; i < PAIR_SCORES; i++) total += pairs->counts[i];
    return total;
}

// A prior of one pair, spread over all scores, keeps a run of equal results from seeming certain.
static double smoothed_count(const Pentanomial *pairs, int32_t index) {
    return (double)pairs->counts[index] + 1.0 / PAIR_SCORES;
}

EloEstimate elo_of_mean(double mean, double variance) {
    const double margin = 1.959964 * sqrt(variance);
    return (EloEstimate){elo_of(mean), elo_of(mean - margin), elo_of(mean + margin)};
}

EloEstimate elo_estimate(const Pentanomial *pairs) {
    const double total = (double)pairs_total(pairs);
    if (total < 1) return (EloEstimate){0, elo_of(0), elo_of(1)};
    double mean = 0, variance = 0;
    for (int32_t i = 0; i < PAIR_SCORES; i++)
        mean += fraction_of(i) * (double)pairs->counts[i] / total;
    for (int32_t i = 0; i < PAIR_SCORES; i++)
        variance += pow(fraction_of(i) - mean, 2) * smoothed_count(pairs, i) / total;
    return elo_of_mean(mean, variance / total);
}

// Generalised SPRT: the maximum log-likelihood of a distribution with the given mean, up to a
// constant. That distribution is the observed one over 1 + lambda * (score - mean), and bisection
// finds the Lagrange multiplier lambda that makes it sum to one.
static double log_likelihood(const Pentanomial *pairs, double mean) {
    double low = -1 / (1 - mean), high = 1 / mean, lambda = 0, total = 0;
    for (int32_t halving = 0; halving < 40; halving++) {
        double excess = 0;
        lambda = (low + high) / 2;
        for (int32_t i = 0; i < PAIR_SCORES; i++)
            excess += smoothed_count(pairs, i) * (fraction_of(i) - mean) /
                      (1 + lambda * (fraction_of(i) - mean));
        *(excess > 0 ? &low : &high) = lambda;
    }
    for (int32_t i = 0; i < PAIR_SCORES; i++)
        total -= smoothed_count(pairs, i) * log1p(lambda * (fraction_of(i) - mean));
    return total;
}

SprtState sprt_evaluate(const Sprt *sprt, const Pentanomial *pairs) {
    SprtState state = {
        .llr = log_likelihood(pairs, expected_score(sprt->elo1)) -
               log_likelihood(pairs, expected_score(sprt->elo0)),
        .lower = log(sprt->beta / (1 - sprt->alpha)),
        .upper = log((1 - sprt->beta) / sprt->alpha),
    };
    state.verdict = state.llr >= state.upper   ? SPRT_PASSED
                    : state.llr <= state.lower ? SPRT_FAILED
                                               : SPRT_CONTINUE;
    return state;
}
