//! Finds the CUDA devices, and names whatever they still need: Burn would panic for it.

use anyhow::Result;
use burn::tensor::Device;

#[cfg(not(feature = "cuda"))]
pub fn devices(_: usize) -> Result<Vec<Device>> {
    anyhow::bail!("this build has no CUDA; use --device gpu, or install with --features cuda")
}

#[cfg(feature = "cuda")]
pub fn devices(count: usize) -> Result<Vec<Device>> {
    use anyhow::{Context, ensure};
    use cudarc::{driver, nccl, nvrtc};

    let needs: [(unsafe fn() -> bool, _); 3] = [
        (driver::sys::is_culib_present, "NVIDIA's driver: install it, or use --device gpu"),
        (nvrtc::sys::is_culib_present, "NVRTC: install the CUDA toolkit, and put its libraries on the library path"),
        (nccl::sys::is_culib_present, "NCCL for several GPUs: install it, or use --gpus 1"),
    ];
    for (is_present, what) in &needs[..2 + usize::from(count > 1)] {
        // SAFETY: it only loads NVIDIA's own library, as Burn is about to.
        ensure!(unsafe { is_present() }, "CUDA needs {what}");
    }
    let toolkit = cubecl::cuda::install::cuda_path().filter(|folder| folder.join("include/cuda_runtime.h").exists());
    toolkit
        .context("CUDA needs its toolkit's headers: set CUDA_PATH to the folder that holds include/cuda_runtime.h")?;
    let found = driver::CudaContext::device_count().context("NVIDIA's driver finds no GPU that it can use")?;
    ensure!(count <= found as usize, "there are {found} CUDA devices, not {count}");
    Ok((0..count).map(Device::cuda).collect())
}
