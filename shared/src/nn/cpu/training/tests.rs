//! Each backward pass against finite differences of its own forward pass, and each forward pass against Burn's.

use burn::tensor::ops::GridSamplePaddingMode;
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::nn::{Activation, ConvSettings, Products, portable, tensor};

type Layer<'a> = &'a dyn Fn(&[Tensor<1>]) -> Tensor<4>;

fn numbers<const D: usize>(tensor: Tensor<D>) -> Vec<f32> {
    tensor.into_data().try_into_vec().unwrap()
}

/// Both take flat inputs of these `lengths`.
fn check(name: &str, lengths: &[usize], ours: Layer, burns: Layer) {
    const STEP: f32 = 1e-3;
    let (rng, device) = (&mut StdRng::seed_from_u64(1), &Device::flex().autodiff());
    let mut noise = |length: usize| (0..length).map(|_| rng.random_range(-1.2..1.2)).collect::<Vec<f32>>();
    let inputs: Vec<_> = lengths.iter().map(|length| noise(*length)).collect();
    let leaves = |inputs: &[Vec<f32>]| -> Vec<_> {
        inputs.iter().map(|values| tensor(values.clone(), [values.len()], device).require_grad()).collect()
    };
    let shape = ours(&leaves(&inputs)).dims();
    let slopes = noise(shape.iter().product());
    let [found, wanted] = [ours, burns].map(|layer| {
        let leaves = leaves(&inputs);
        let output = layer(&leaves);
        let gradients = (output.clone() * tensor(slopes.clone(), shape, device)).sum().backward();
        let all = leaves.iter().map(|leaf| numbers(leaf.grad(&gradients).unwrap()));
        all.chain([numbers(output)]).collect::<Vec<_>>()
    });
    let largest = |values: &[f32]| values.iter().fold(1e-6, |most, value| value.abs().max(most));
    for (part, (found, wanted)) in found.iter().zip(&wanted).enumerate() {
        let errors: Vec<_> = found.iter().zip(wanted).map(|(a, b)| a - b).collect();
        assert!(
            found.len() == wanted.len() && largest(&errors) < 1e-4 * largest(wanted),
            "{name}, part {part}, against Burn"
        );
    }
    for (part, gradient) in found[..lengths.len()].iter().enumerate() {
        let mut errors: Vec<_> = (0..9)
            .map(|_| {
                let place = rng.random_range(0..gradient.len());
                let [ahead, behind] = [STEP, -STEP].map(|step| {
                    let mut moved = inputs.clone();
                    moved[part][place] += step;
                    numbers(ours(&leaves(&moved)))
                });
                let rise: f32 = ahead.iter().zip(behind).zip(&slopes).map(|((a, b), slope)| (a - b) * slope).sum();
                (rise / (2.0 * STEP) - gradient[place]).abs()
            })
            .collect();
        errors.sort_by(f32::total_cmp);
        // A step may cross a kink, where a difference is no slope.
        assert!(errors[6] < 5e-3 * largest(gradient), "{name}, part {part}, against differences: {errors:?}");
    }
}

#[test]
fn a_convolutions_gradients_are_right() {
    let prelu = |outputs: usize| {
        let slopes = (0..outputs).map(|output| output as f32 / 4.0 - 1.0).collect();
        Activation::Prelu(tensor(slopes, [outputs], &Device::flex().autodiff()).into())
    };
    for ([height, width], [outputs, inputs, size], [stride, pad], upsample, activation) in [
        ([7, 6], [20, 5, 3], [1, 1], false, Activation::Leaky(0.2)),
        ([21, 20], [70, 3, 3], [1, 1], false, Activation::None),
        ([8, 6], [40, 8, 4], [2, 1], false, Activation::Leaky(0.2)),
        ([7, 8], [9, 4, 3], [2, 1], false, prelu(9)),
        ([8, 9], [4, 2, 3], [2, 0], false, Activation::Leaky(0.0)),
        ([7, 5], [6, 3, 1], [2, 0], false, Activation::None),
        ([1, 1], [100, 33, 1], [1, 0], false, Activation::Leaky(0.2)),
        ([4, 5], [8, 6, 3], [1, 1], true, Activation::None),
        ([5, 4], [2, 7, 3], [1, 1], false, Activation::Leaky(0.2)),
    ] {
        let settings = ConvSettings { stride, pad, upsample, activation, ..Default::default() };
        let parts = |flat: &[Tensor<1>]| {
            (
                flat[0].clone().reshape([2, height, width, inputs]),
                flat[1].clone().reshape([outputs, inputs, size, size]),
            )
        };
        check(
            &format!("{outputs} × {inputs} × {size}, stride {stride}"),
            &[2 * height * width * inputs, outputs * inputs * size * size, outputs],
            &|flat| Conv::new(&parts(flat).1, Some(&flat[2]), &settings).unwrap().forward(parts(flat).0),
            &|flat| portable::Conv::new(parts(flat).1, Some(flat[2].clone()), settings.clone()).forward(parts(flat).0),
        );
    }
    for (groups, stride, [height, width]) in [(10, 1, [5, 6]), (10, 2, [6, 7]), (1, 1, [4, 4])] {
        let shape = [10, 10 / groups, 3, 3];
        let weights = (0..shape.iter().product()).map(|at: usize| (at as f32).sin()).collect();
        let weight = tensor(weights, shape, &Device::flex().autodiff());
        let settings = ConvSettings { stride, pad: 1, groups, activation: prelu(10), ..Default::default() };
        let map = |flat: &[Tensor<1>]| flat[0].clone().reshape([2, height, width, 10]);
        check(
            &format!("frozen, {groups} groups, stride {stride}"),
            &[20 * height * width],
            &|flat| Conv::new(&weight, None, &settings).unwrap().forward(map(flat)),
            &|flat| portable::Conv::new(weight.clone(), None, settings.clone()).forward(map(flat)),
        );
    }
}

#[test]
fn integers_give_a_weights_gradient_nearly_and_never_overflow() {
    let (rng, device) = (&mut StdRng::seed_from_u64(2), &Device::flex().autodiff());
    for (count, side, [outputs, inputs, size], upsample) in
        [(2, 30, [70, 5, 3], false), (3, 6, [8, 16, 3], false), (4, 5, [20, 16, 3], true), (6, 1, [9, 33, 1], false)]
    {
        // With every value the same, the sums are as large as they can be.
        for range in [-3.0..=3.0, 7.0..=7.0] {
            let mut noise = |shape: [usize; 4]| {
                tensor((0..shape.iter().product()).map(|_| rng.random_range(range.clone())).collect(), shape, device)
            };
            let (map, weight) = (noise([count, side, side, inputs]), noise([outputs, inputs, size, size]));
            let out = side << usize::from(upsample);
            let slopes = noise([count, out, out, outputs]) * -1e-6;
            let [exact, rounded] = [Products::Full, Products::Integer].map(|products| {
                let weight = weight.clone().require_grad();
                let settings = ConvSettings { pad: size / 2, upsample, products, ..Default::default() };
                let output = Conv::new(&weight, None, &settings).unwrap().forward(map.clone());
                weight.grad(&(output * slopes.clone()).sum().backward()).unwrap()
            });
            let error = ((rounded - exact.clone()).abs().max() / exact.abs().max()).into_scalar::<f32>();
            assert!(error < 2e-3, "{count} maps of {side}, {range:?}: {error}");
        }
    }
}

#[test]
fn the_other_layers_gradients_are_right() {
    let map = |flat: &Tensor<1>| flat.clone().reshape([2, 3, 5, -1]);
    let modulated = |layer: fn(_, _, _) -> _, flat: &[Tensor<1>]| {
        layer(map(&flat[0]), Some(map(&flat[1])), flat[2].clone().reshape([2, 48]))
    };
    check("modulate", &[720, 720, 96], &|flat| modulated(modulate, flat), &|flat| modulated(portable::modulate, flat));

    let slopes = || tensor(vec![0.3, -0.5, 0.0], [3], &Device::flex().autodiff());
    check("prelu", &[90], &|flat| prelu(map(&flat[0]), slopes()), &|flat| portable::prelu(map(&flat[0]), slopes()));

    for outside in [GridSamplePaddingMode::Zeros, GridSamplePaddingMode::Border] {
        let places = |flat: &[Tensor<1>]| flat[1].clone().reshape([2, 6, 4, 2]);
        check(
            &format!("sample, {outside:?}"),
            &[90, 96],
            &|flat| sample(map(&flat[0]), places(flat), outside == GridSamplePaddingMode::Border),
            &|flat| portable::sample(map(&flat[0]), places(flat), outside),
        );
    }
}
