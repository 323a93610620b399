//! The training losses and their gradients against PyTorch's (`tests/golden/losses.py`), and our convolution's
//! gradients against Burn's.

use burn::tensor::module::conv2d;
use burn::tensor::ops::ConvOptions;
use burn::tensor::{Device, Tensor};
use rand::SeedableRng;
use serde_json::Value;
use stillyou::Model;
use stillyou::aging::Generator;
use stillyou::face::Matcher;
use stillyou::nn::{Conv, ConvSettings, Products, WeightSource, pictures, tensor};
use stillyou::{Aging, Sex};
use stillyou_cli::fit::generator::augment::{Jitter, Print};
use stillyou_cli::fit::generator::critic::{Critic, labels};
use stillyou_cli::fit::generator::losses::{self, Batch, Loss};
use stillyou_cli::fit::generator::settings::{Recipe, Settings};
use stillyou_cli::fit::parameters::{Leaves, Parameters, starting_weights};
use stillyou_cli::hub::half_products;

use crate::support::*;

fn noise(name: &str, count: usize) -> Vec<f32> {
    let start = (1..).zip(name.bytes()).map(|(place, byte)| place * u32::from(byte)).sum::<u32>() * 7919;
    let number = |index: u32| {
        let x = (index + start).wrapping_mul(2654435761);
        let x = (x ^ (x >> 15)).wrapping_mul(2246822519);
        ((x ^ (x >> 13)) >> 8) as f32 / 8388608.0 - 1.0
    };
    (0..count as u32).map(number).collect()
}

fn filled<T>(device: &Device, build: impl FnOnce(&mut dyn WeightSource) -> stillyou::Result<T>) -> Parameters {
    let mut arrays = starting_weights(&mut rand::rngs::StdRng::seed_from_u64(0), build).unwrap();
    for (name, array) in &mut arrays {
        let scale =
            if array.shape.len() > 1 { (3.0 / (array.values.len() / array.shape[0]) as f32).sqrt() } else { 0.1 };
        let head = if name.contains("flow") || name.contains("colour") { 0.1 } else { 1.0 };
        array.values = noise(name, array.values.len()).iter().map(|value| value * scale * head).collect();
    }
    Parameters::new(&arrays, device)
}

fn batch(device: &Device) -> Batch {
    let prints = vec![
        Print { mirrored: false, saturation: 0.9, contrast: 1.0, tint: [0.05, 0.0, -0.05] },
        Print { mirrored: true, saturation: 0.0, contrast: 0.8, tint: [0.0; 3] },
    ];
    let printed = |corners: [(u32, u32); 2]| {
        Print::apply(&prints, pictures(&corners.map(|at| part(&astronaut(), at, (128, 128))), device))
    };
    let jitter = |s: f32| Jitter {
        saturation: 1.0 + 0.2 * s,
        contrast: 1.0 - 0.1 * s,
        brightness: 0.1 * s,
        zoom: 1.0 + 0.05 * s,
        offset: [0.03 * s, -0.06 * s],
    };
    let agings = vec![Aging { from: 4.0, to: 19.0, sex: Some(Sex::Female) }, Aging { from: 20.0, to: 24.0, sex: None }];
    let labelled = |age: fn(&Aging) -> f32| {
        tensor(
            agings
                .iter()
                .zip([1, 4])
                .flat_map(|(aging, group)| labels(age(aging), aging.sex, Some(group), 6))
                .collect(),
            [2, 31],
            device,
        )
    };
    Batch {
        sources: printed([(160, 60), (150, 70)]),
        grown: None,
        partners: printed([(170, 50), (156, 64)]),
        mask: Print::mirror(
            &prints,
            tensor((0..2 * 128 * 128).map(|pixel| f32::from(pixel % 128 >= 10)).collect(), [2, 128, 128, 1], device),
        ),
        shifts: tensor(noise("shift", 256), [2, 128], device) * 0.05,
        labels: [labelled(|aging| aging.to), labelled(|aging| aging.from)],
        jitters: [1.0, -0.5].map(|way| vec![jitter(way), jitter(-way)]),
        prints,
        agings,
    }
}

fn compare(expected: &Value, network: &Parameters, leaves: &Leaves, loss: Loss) {
    assert_eq!(loss.terms.len(), expected["terms"].as_object().unwrap().len());
    for (name, term) in loss.terms.iter().chain([&("total", loss.total.clone())]) {
        let wanted = expected["terms"].get(name).unwrap_or(&expected[name]).as_f64().unwrap();
        let actual = f64::from(term.clone().into_scalar::<f32>());
        assert!((actual / wanted - 1.0).abs() < 1e-3, "{name}: {actual}, not {wanted}");
    }
    let gradients = network.arrays(&leaves.gradient(&loss.total.backward())).unwrap();
    assert_eq!(gradients.len(), expected["gradients"].as_object().unwrap().len());
    let mut worst = 0f64;
    for (name, gradient) in gradients {
        let dot = |other: &[f32]| gradient.values.iter().zip(other).map(|(a, b)| f64::from(a * b)).sum::<f64>();
        let actual = [dot(&gradient.values).sqrt(), dot(&noise(&format!("{name}?"), gradient.values.len()))];
        let wanted: [f64; 2] = serde_json::from_value(expected["gradients"][&name].clone()).unwrap();
        let error = (actual[0] - wanted[0]).abs().max((actual[1] - wanted[1]).abs()) / wanted[0];
        // Rounding takes a few activations across their kink, which moves a gradient more than it moves a loss.
        // This one is only two sums, in which the pixels nearly cancel.
        let most = if name == "decoder.flow.bias" { 5e-2 } else { 1e-2 };
        assert!(error < most, "{name}: {actual:?}, not {wanted:?}");
        worst = worst.max(error);
    }
    println!("worst gradient error: {worst:e}");
}

fn both_recipes_match_pytorch(plain: &Device) {
    let expected: Value = serde_json::from_str(include_str!("../golden/losses.json")).unwrap();
    let device = &plain.clone().autodiff();
    let (batch, matcher) = (
        batch(device),
        models().file(Model::Matcher).unwrap().open(|onnx| Matcher::load_with(onnx, device, Products::Full)).unwrap(),
    );
    let generator = |detail: bool| {
        let network =
            filled(plain, |weights| Generator::new(weights, detail, 128, Default::default(), &Device::flex()));
        let mut leaves = network.tracked(Products::Full);
        (Generator::new(&mut leaves, detail, 128, Default::default(), device).unwrap(), network, leaves)
    };
    let (paper, network, leaves) = generator(false);
    compare(
        &expected["paper"],
        &network,
        &leaves,
        losses::paper(&paper, &matcher, &batch, &Settings::of(Recipe::Paper)),
    );

    let (settings, critic) = (&Settings::of(Recipe::Detail), filled(plain, |weights| Critic::new(weights, 6)));
    let frozen = Critic::new(&mut critic.split(&critic.values, Products::Full, Tensor::autodiff), 6).unwrap();
    let (detail, network, leaves) = generator(true);
    let (loss, made) = losses::detail(&detail, &frozen, &matcher, &batch, settings);
    compare(&expected["detail"], &network, &leaves, loss);
    let mut leaves = critic.tracked(Products::Full);
    let tracked = Critic::new(&mut leaves, 6).unwrap();
    let (loss, penalty) =
        (losses::critic(&tracked, made, &batch, settings), losses::penalty(&tracked, &frozen, &batch, settings, 1.0));
    let loss = Loss { total: loss.total + penalty.total, terms: [loss.terms, penalty.terms].concat() };
    compare(&expected["critic"], &critic, &leaves, loss);
}

#[test]
fn on_the_cpu() {
    convolution_matches_burns(&Device::flex(), Products::Full, 1e-4);
    both_recipes_match_pytorch(&Device::flex());
}

#[test]
fn the_cpus_integer_products_give_nearly_the_same_gradients() {
    let (plain, settings) = (&Device::flex(), &Settings::of(Recipe::Detail));
    let device = &plain.clone().autodiff();
    let generator = filled(plain, |weights| Generator::new(weights, true, 128, Default::default(), plain));
    let (batch, critic) = (batch(device), filled(plain, |weights| Critic::new(weights, 6)));
    let [exact, rounded] = [Products::Full, half_products(plain)].map(|products| {
        let matcher = models().file(Model::Matcher).unwrap().open(|onnx| Matcher::load_with(onnx, device, products));
        let frozen = Critic::new(&mut critic.split(&critic.values, products, Tensor::autodiff), 6).unwrap();
        let mut leaves = generator.tracked(products);
        let detail = Generator::new(&mut leaves, true, 128, Default::default(), device).unwrap();
        let (loss, made) = losses::detail(&detail, &frozen, &matcher.unwrap(), &batch, settings);
        let of_critic = |loss_of: &dyn Fn(&Critic) -> Loss| {
            let mut leaves = critic.tracked(products);
            let loss = loss_of(&Critic::new(&mut leaves, 6).unwrap());
            leaves.gradient(&loss.total.backward())
        };
        [
            leaves.gradient(&loss.total.backward()),
            of_critic(&|critic| losses::critic(critic, made.clone(), &batch, settings)),
            of_critic(&|critic| losses::penalty(critic, &frozen, &batch, settings, 1.0)),
        ]
    });
    let errors = exact.into_iter().zip(rounded).map(|(exact, rounded)| {
        ((rounded - exact.clone()).square().sum() / exact.square().sum()).sqrt().into_scalar::<f32>()
    });
    let errors: Vec<_> = errors.collect();
    println!("the generator's, the critic's and the penalty's: {errors:?}");
    assert!(errors.iter().all(|error| *error < 0.15), "{errors:?}");
}

#[test]
fn on_wgpu() {
    let Some(device) = gpu() else { return };
    convolution_matches_burns(&device, Products::Full, 1e-4);
    convolution_matches_burns(&device, half_products(&device), 2e-2);
    both_recipes_match_pytorch(&device);
}

/// The result and all three gradients, against Burn's convolution on the CPU.
fn convolution_matches_burns(device: &Device, products: Products, tolerance: f32) {
    for (size, stride, groups) in [(3, 1, 1), (4, 2, 1), (1, 1, 1), (3, 2, 8)] {
        let run = |device: &Device, ours: bool| {
            let (device, pad, shape) = (&device.clone().autodiff(), (size - 1) / 2, [8, 8 / groups, size, size]);
            let map = tensor(noise("map", 2 * 17 * 16 * 8), [2, 17, 16, 8], device).require_grad();
            let weight = tensor(noise("weight", shape.iter().product()), shape, device).require_grad();
            let bias = tensor(noise("bias", 8), [8], device).require_grad();
            let out = if ours {
                let settings = ConvSettings { stride, pad, groups, products, ..Default::default() };
                Conv::new(weight.clone(), Some(bias.clone()), settings).forward(map.clone())
            } else {
                let options = ConvOptions::new([stride; 2], [pad; 2], [1; 2], groups);
                conv2d(map.clone().permute([0, 3, 1, 2]), weight.clone(), Some(bias.clone()), options)
                    .permute([0, 2, 3, 1])
            };
            let gradients = out.clone().square().mean().backward();
            let [of_map, of_weight] = [map, weight].map(|leaf| leaf.grad(&gradients).unwrap().into_data());
            [out.into_data(), of_map, of_weight, bias.grad(&gradients).unwrap().into_data()]
                .map(|data| data.try_into_vec::<f32>().unwrap())
        };
        for (ours, burns) in run(device, true).iter().zip(run(&Device::flex(), false)) {
            let error = largest_difference(ours, &burns) / largest_difference(&burns, &vec![0.0; burns.len()]);
            assert!(error < tolerance, "{size} × {size}, stride {stride}, {groups} groups, {products:?}: {error}");
        }
    }
}
