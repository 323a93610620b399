//! Picks where the networks run.

use std::panic::{AssertUnwindSafe, catch_unwind};

use anyhow::{Result, anyhow, bail, ensure};
use burn::tensor::wgpu::wgpu::DeviceType;
use burn::tensor::{Device, FloatDType};
use clap::ValueEnum;
use stillyou::nn::{Products, tensor};

use super::cuda;
use crate::system::terminal;

#[derive(Clone, Copy, Debug, Default, PartialEq, ValueEnum)]
pub enum DeviceChoice {
    /// Whichever finishes the job sooner
    #[default]
    Auto,
    Cpu,
    /// Any GPU, through wgpu. A build with `--features vulkan` or `metal` uses its tensor cores
    Gpu,
    /// An NVIDIA GPU; needs a build with `--features cuda`
    Cuda,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Job {
    /// Photo by photo, or features alone. The CPU has finished before a GPU has compiled its kernels.
    Small,
    /// Large batches for minutes or more.
    Training,
}

impl DeviceChoice {
    /// For training. Burn averages gradients across devices through NCCL, and so only on CUDA.
    pub fn open_several(self, count: usize) -> Result<Vec<Device>> {
        match (self, count) {
            (_, 1) => Ok(vec![self.open(Job::Training)?]),
            (Self::Cuda | Self::Auto, _) => cuda::devices(count)?.into_iter().map(tried).collect(),
            _ => bail!("several GPUs need --device cuda, and a build with --features cuda"),
        }
    }

    pub fn open(self, job: Job) -> Result<Device> {
        match (self, job) {
            (Self::Cpu, _) | (Self::Auto, Job::Small) => Ok(Device::flex()),
            (Self::Auto, Job::Training) => {
                let with_cuda = cfg!(feature = "cuda").then(|| Self::Cuda.open(job));
                let passed_over = |cause: &anyhow::Error| terminal::note(&format!("Passed over: {cause}"));
                let found = with_cuda.and_then(|opened| opened.inspect_err(passed_over).ok());
                let found = found.or_else(|| real_gpu().map(tried)?.inspect_err(passed_over).ok());
                Ok(found.unwrap_or_else(Device::flex))
            }
            (Self::Gpu, _) => tried(
                Device::wgpu_options()
                    .init()
                    .map_err(|cause| anyhow!("no GPU can be used ({cause}); try --device cpu"))?,
            ),
            (Self::Cuda, _) => tried(cuda::devices(1)?.remove(0)),
        }
    }
}

/// A software driver is slower than the CPU's own kernels.
fn real_gpu() -> Option<Device> {
    let (device, setup) = Device::wgpu_options().init_with_setup().ok()?;
    (setup.adapter.get_info().device_type != DeviceType::Cpu).then_some(device)
}

/// Burn panics where a driver fails, and may do so only at the first kernel.
pub fn without_panic<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(|_| {}));
    let outcome = catch_unwind(AssertUnwindSafe(work));
    std::panic::set_hook(report);
    outcome.unwrap_or_else(|panic| {
        let words = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        Err(anyhow!("{}", stillyou::text::excerpt(words.unwrap_or("its driver failed").trim())))
    })
}

/// The device, once it has given a known answer.
fn tried(device: Device) -> Result<Device> {
    let multiply = || {
        let square = tensor(vec![1.0, 2.0, 3.0, 4.0], [2, 2], &device);
        ensure!(
            square.clone().matmul(square).try_into_vec_as::<f32>()? == [7.0, 10.0, 15.0, 22.0],
            "it multiplies wrongly"
        );
        Ok(())
    };
    without_panic(multiply)
        .map_err(|cause| anyhow!("the GPU can't be used ({cause}); update its driver, or try --device cpu"))?;
    Ok(device)
}

/// The 16-bit products that a device is faster with. bf16 has f32's range, so it needs no loss scale.
pub fn half_products(device: &Device) -> Products {
    let Some(identity) = device.identity() else { return Products::Integer };
    let usable = fast_halves(&identity.fingerprint).iter().find(|dtype| device.supports_dtype(**dtype));
    usable.map_or(Products::Full, |dtype| Products::Half(*dtype))
}

/// CUDA offers types that an older card only imitates.
fn fast_halves(fingerprint: &str) -> &'static [FloatDType] {
    match fingerprint.strip_prefix("ptx_sm").and_then(|version| version.parse::<u32>().ok()) {
        Some(..70) => &[],
        Some(70..80) => &[FloatDType::F16],
        _ => &[FloatDType::BF16, FloatDType::F16],
    }
}

/// Its name, and how it multiplies.
pub fn described(device: &Device, products: Products) -> String {
    let name = device.identity().map_or_else(
        || format!("the CPU ({} threads)", rayon::current_num_threads()),
        |identity| {
            format!("{} ({})", identity.name, if identity.fingerprint.starts_with("ptx") { "CUDA" } else { "wgpu" })
        },
    );
    match products {
        Products::Full => format!("{name} in f32"),
        Products::Half(dtype) => format!("{name} in {}", format!("{dtype:?}").to_lowercase()),
        Products::Integer => format!("{name} in 16-bit integers where they are faster"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_older_card_gets_only_the_types_that_it_is_fast_with() {
        let best =
            ["ptx_sm61", "ptx_sm75", "ptx_sm80", "ptx_sm120", "spirv_4318_9008"].map(|card| fast_halves(card).first());
        assert_eq!(
            best,
            [None, Some(&FloatDType::F16), Some(&FloatDType::BF16), Some(&FloatDType::BF16), Some(&FloatDType::BF16)]
        );
    }

    #[test]
    fn a_drivers_panic_becomes_a_message() {
        let code = std::hint::black_box(35);
        assert_eq!(without_panic::<()>(|| panic!("no driver: {code}")).unwrap_err().to_string(), "no driver: 35");
    }
}
