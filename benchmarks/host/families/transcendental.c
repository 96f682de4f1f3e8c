/* Kernels that spend their time in the math library. The references work in double precision. */
#include <math.h>

#include "../catalogue.h"
#include "../data.h"

static double normal(double d) { return 0.5 * erfc(-d / sqrt(2)); }

void describe_black_scholes(Job *job) {
    size_t n = job_size(job, 1 << 21, 1 << 10);
    const float rate = 0.02f, volatility = 0.3f;
    float *price = random_floats(n, 5, 30), *strike = random_floats(n, 1, 100), *years = random_floats(n, 0.25f, 10);
    float *call = zeroed(n, sizeof *call), *put = zeroed(n, sizeof *put);
    for (size_t i = 0; i < n; i++) {
        double spread = volatility * sqrt(years[i]), discounted = strike[i] * exp(-(double)rate * years[i]);
        double d1 = log(price[i] / discounted) / spread + spread / 2;
        double value = price[i] * normal(d1) - discounted * normal(d1 - spread);
        call[i] = value;
        put[i] = value - price[i] + discounted;
    }
    expect_floats(job, call, n, 1e-4);
    expect_floats(job, put, n, 1e-4);
    pass_input(job, price, n * sizeof *price);
    pass_input(job, strike, n * sizeof *strike);
    pass_input(job, years, n * sizeof *years);
    pass_float(job, rate);
    pass_float(job, volatility);
    add_dimension(job, n, 128);
}

void describe_great_circle(Job *job) {
    size_t n = job_size(job, 2000000, 2000);
    const float latitude = 0.9f, longitude = -0.2f, falloff = 1.7f;
    float *places = random_floats(2 * n, -1.5f, 1.5f);
    float *angle = zeroed(n, sizeof *angle), *weight = zeroed(n, sizeof *weight);
    for (size_t i = 0; i < n; i++) {
        double north = places[2 * i], east = places[2 * i + 1];
        double between = acos(sin(north) * sin(latitude) + cos(north) * cos(latitude) * cos(east - longitude));
        angle[i] = between;
        weight[i] = pow(1 + between, -falloff);
    }
    expect_floats(job, angle, n, 1e-5);
    expect_floats(job, weight, n, 1e-5);
    pass_input(job, places, 2 * n * sizeof *places);
    pass_float(job, latitude);
    pass_float(job, longitude);
    pass_float(job, falloff);
    pass_int(job, n);
    add_dimension(job, n, 256);
}

void describe_damped_waves(Job *job) {
    enum { HARMONICS = 8 };
    size_t n = job_size(job, 1 << 19, 1 << 9);
    double *time = random_doubles(n, 0, 10), *out = zeroed(n, sizeof *out);
    for (size_t i = 0; i < n; i++) {
        out[i] = log(1 + time[i]);
        for (int k = 1; k <= HARMONICS; k++)
            out[i] += exp(-0.1 * k * time[i]) * sin(k * time[i]) / k;
    }
    expect_doubles(job, out, n, 1e-13);
    pass_input(job, time, n * sizeof *time);
    pass_int(job, HARMONICS);
    add_dimension(job, n, ANY_GROUP);
}
