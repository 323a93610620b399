//! Picks where the networks run.

use anyhow::{Result, anyhow};
use burn::tensor::Device;
use burn::tensor::wgpu::wgpu::DeviceType;
use clap::ValueEnum;

#[derive(Clone, Copy, Debug, Default, PartialEq, ValueEnum)]
pub enum DeviceChoice {
    /// Whichever finishes the job sooner
    #[default]
    Auto,
    Cpu,
    /// Any GPU, through wgpu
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
            #[cfg(feature = "cuda")]
            (Self::Cuda, _) => {
                let found = Device::enumerate(burn::tensor::DeviceType::Cuda).into_vec();
                found
                    .get(..count)
                    .map(<[_]>::to_vec)
                    .ok_or_else(|| anyhow!("there are {} CUDA devices, not {count}", found.len()))
            }
            _ => Err(anyhow!("several GPUs need --device cuda, and a build with --features cuda")),
        }
    }

    pub fn open(self, job: Job) -> Result<Device> {
        match (self, job) {
            (Self::Cpu, _) | (Self::Auto, Job::Small) => Ok(Device::flex()),
            (Self::Auto, Job::Training) => Ok(match Device::wgpu_options().init_with_setup() {
                Ok((device, setup)) if setup.adapter.get_info().device_type != DeviceType::Cpu => device,
                _ => Device::flex(),
            }),
            (Self::Gpu, _) => {
                Device::wgpu_options().init().map_err(|cause| anyhow!("no GPU can be used ({cause}); try --device cpu"))
            }
            #[cfg(feature = "cuda")]
            (Self::Cuda, _) => Ok(Device::cuda(0)),
            #[cfg(not(feature = "cuda"))]
            (Self::Cuda, _) => {
                Err(anyhow!("this build has no CUDA; use --device gpu, or install with --features cuda"))
            }
        }
    }
}
