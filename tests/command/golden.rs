//! The ported networks against PyTorch's and ONNX Runtime's numbers.

use std::path::Path;

use burn::tensor::Device;
use pollster::block_on;
use stillyou::weights::{Arrays, WeightsFile};
use stillyou::{Ager, Aging, Face, Framing, Photo, Portrait};
use stillyou_cli::models::Models;

use crate::support::*;

const AGING: Aging = Aging { from: 5.0, to: 20.0, sex: None };

fn arrays(path: &Path) -> Arrays {
    WeightsFile::open(&std::fs::read(path).unwrap()).unwrap().arrays().unwrap()
}

fn reference_ager(reference: &Path, generator: &str, device: &Device) -> Ager {
    let models = Models { fam: Some(reference.join("weights/shift.safetensors")), ..models() };
    models.ager(&reference.join(format!("weights/{generator}.safetensors")), device).unwrap()
}

fn networks_match_the_golden_tensors(device: &Device) {
    let Some(reference) = reference() else { return };
    let golden = arrays(&reference.join("golden/002A05-to-20.safetensors"));
    let trace = |generator| {
        block_on(reference_ager(&reference, generator, device).trace(
            &golden["crop"].values,
            &golden["canvas"].values,
            AGING,
        ))
    };
    let (detail, paper) = (trace("detail").unwrap(), trace("paper").unwrap());
    for (name, feature) in [("identity", &detail.identity), ("aged", &detail.aged)] {
        assert!(cosine(feature, &golden[name].values) >= 0.9999, "{name}");
    }
    for (name, map) in
        [("colour", &detail.colour), ("flow", &detail.flow), ("face", &detail.face), ("paper", &paper.face)]
    {
        let error = largest_difference(map, &golden[name].values);
        println!("{name}: {error:e}");
        assert!(error <= 1e-3, "{name} is off by {error}");
    }
}

fn yunet_matches_onnx_runtime(device: &Device) {
    let expected = arrays(&portrait("../golden/yunet.safetensors"));
    let frame = part(&astronaut(), (128, 32), (192, 160));
    let cells = block_on(models().detector(device).unwrap().trace(frame)).unwrap();
    let error = largest_difference(&cells, &expected["cells"].values);
    assert!(error <= 1e-3, "off by {error}");
}

#[test]
fn on_the_cpu() {
    yunet_matches_onnx_runtime(&Device::flex());
    networks_match_the_golden_tensors(&Device::flex());
}

#[test]
fn on_wgpu() {
    let Some(device) = gpu() else { return };
    yunet_matches_onnx_runtime(&device);
    networks_match_the_golden_tensors(&device);
}

#[test]
fn the_portrait_matches_the_golden_picture() {
    let (Some(reference), Some(data)) = (reference(), data()) else { return };
    let points = &arrays(&reference.join("golden/002A05-to-20.safetensors"))["landmarks"].values;
    let face = Face { bounds: [0.0; 4], landmarks: points.as_chunks().0.try_into().unwrap(), score: 1.0 };
    let photo = Photo::decode(&std::fs::read(data.join("fgnet/images/002A05.JPG")).unwrap()).unwrap();
    let ager = reference_ager(&reference, "detail", &Device::flex());
    let portrait = Portrait::cut(&photo, &face, Framing::Head);
    let aged =
        block_on(async { ager.edit(&ager.subject(&photo, &face).await?, AGING).await }).unwrap().apply(&portrait);

    let golden = image::open(reference.join("golden/002A05-to-20.png")).unwrap().into_rgb8();
    let golden = part(&golden, locate(portrait.pixels(), photo.pixels()).unwrap(), aged.dimensions());
    let (edited, unedited) = (psnr(&aged, &golden), psnr(portrait.pixels(), &golden));
    println!("{edited:.1} dB; unedited {unedited:.1} dB");
    assert!(edited >= 38.0 && unedited < 30.0);
}
