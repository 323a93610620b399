use burn::tensor::activation::prelu;
use burn::tensor::module::{conv2d, interpolate};
use burn::tensor::ops::{ConvOptions, InterpolateMode, InterpolateOptions};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use super::*;

fn random<const D: usize>(shape: [usize; D], rng: &mut StdRng) -> Tensor<D> {
    let values = (0..shape.iter().product()).map(|_| rng.random_range(-1.0..1.0)).collect();
    tensor(values, shape, &Device::flex())
}

#[track_caller]
fn assert_close(actual: Tensor<4>, expected: Tensor<4>, case: &str) {
    assert_within(1e-4, actual, expected, case);
}

#[track_caller]
fn assert_within(tolerance: f32, actual: Tensor<4>, expected: Tensor<4>, case: &str) {
    assert_eq!(actual.dims(), expected.dims(), "{case}");
    let error: f32 = (actual - expected).abs().max().into_scalar();
    assert!(error < tolerance, "{case}: off by {error}");
}

fn resized(map: Tensor<4>, size: [usize; 2], mode: InterpolateMode) -> Tensor<4> {
    let options = InterpolateOptions::new(mode).with_align_corners(false).with_output_size(size);
    interpolate(map.permute([0, 3, 1, 2]), options).permute([0, 2, 3, 1])
}

#[test]
fn both_paths_equal_burns_convolution_on_random_layers() {
    let rng = &mut StdRng::seed_from_u64(1);
    for _ in 0..400 {
        let kernel = [1, 3, 3, 3, 4][rng.random_range(0..5)];
        let inputs = rng.random_range(1..40);
        let depthwise = rng.random_bool(0.3);
        let outputs = if depthwise { inputs } else { [2, 3, 24, 48, rng.random_range(1..70)][rng.random_range(0..5)] };
        let (stride, pad, upsample) = (rng.random_range(1..3), (kernel - 1) / 2, rng.random_bool(0.25));
        let groups = if depthwise { inputs } else { 1 };
        let smallest = kernel - 2 * pad;
        let dims = [rng.random_range(1..4), rng.random_range(smallest..14), rng.random_range(smallest..14), inputs];
        let (map, weight) = (random(dims, rng), random([outputs, inputs / groups, kernel, kernel], rng));
        let (bias, slopes) = (random([outputs], rng), random([outputs], rng));

        let seen = if upsample {
            resized(map.clone(), [dims[1] * 2, dims[2] * 2], InterpolateMode::Nearest)
        } else {
            map.clone()
        };
        let options = ConvOptions::new([stride; 2], [pad; 2], [1; 2], groups);
        let expected = conv2d(seen.permute([0, 3, 1, 2]), weight.clone(), Some(bias.clone()), options);
        let expected = prelu(expected, slopes.clone()).permute([0, 2, 3, 1]);

        let case =
            format!("{dims:?} to {outputs}, kernel {kernel}, stride {stride}, groups {groups}, upsample {upsample}");
        let settings = ConvSettings {
            stride,
            pad,
            groups,
            upsample,
            activation: Activation::Prelu(slopes.into()),
            products: Products::Full,
        };
        let fast = Conv::new(weight.clone(), Some(bias.clone()), settings.clone());
        assert_close(fast.forward(map.clone()), expected.clone(), &case);
        let rounded = Conv::new(
            weight.clone(),
            Some(bias.clone()),
            ConvSettings { products: Products::Integer, ..settings.clone() },
        );
        // Inputs and weights are within ±1, and the sums reach about 30.
        assert_within(0.02, rounded.forward(map.clone()), expected.clone(), &case);
        assert_close(portable::Conv::new(weight, Some(bias), settings).forward(map), expected, &case);
    }
}

#[test]
fn integer_products_do_not_overflow_when_inputs_line_up_with_weights() {
    for (inputs, kernel) in [(16, 1), (50_176, 1), (160, 3)] {
        let ones = |shape| Tensor::<4>::ones(shape, &Device::flex());
        let settings = ConvSettings { products: Products::Integer, ..Default::default() };
        let sum =
            Conv::new(ones([8, inputs, kernel, kernel]), None, settings).forward(ones([1, kernel, kernel, inputs]));
        assert_within(0.01, sum / (inputs * kernel * kernel) as f32, ones([1, 1, 1, 8]), "ones");
    }
}

#[test]
fn layers_without_weights_agree_on_both_paths() {
    let rng = &mut StdRng::seed_from_u64(2);
    for _ in 0..40 {
        let dims =
            [rng.random_range(1..4), rng.random_range(2..12), rng.random_range(2..12), 8 * rng.random_range(1..5)];
        let (map, film) = (random(dims, rng), random([dims[0], 2 * dims[3]], rng));
        let extra = rng.random_bool(0.5).then(|| random(dims, rng));
        let expected = portable::modulate(map.clone(), extra.clone(), film.clone());
        assert_close(cpu::modulate(map.clone(), extra, film), expected, "modulate");
        let slopes = random([dims[3]], rng);
        assert_close(cpu::prelu(map.clone(), slopes.clone()), portable::prelu(map.clone(), slopes), "prelu");
        assert_close(cpu::widen(map.clone(), 3), portable::widen(map.clone(), 3), "widen");
        assert_close(cpu::double(map.clone()), portable::double(map.clone()), "double");
        assert_close(cpu::halve_by_max(map.clone()), portable::max_pool(map, 2, 2, 0), "pool");
    }
}

#[test]
fn resizing_by_products_equals_bilinear_interpolation() {
    let rng = &mut StdRng::seed_from_u64(3);
    for (from, to) in [(32, 128), (128, 96), (5, 7)] {
        let map = random([2, from, from, 3], rng);
        assert_close(resize_bilinear(map.clone(), to), resized(map, [to; 2], InterpolateMode::Bilinear), "resize");
    }
}
