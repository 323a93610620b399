//! Where the networks run.

use burn::tensor::Device;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Backend(pub(crate) Device);

#[wasm_bindgen]
impl Backend {
    pub fn cpu() -> Backend {
        Backend(Device::flex())
    }

    /// Nothing without an adapter, or in the build that leaves the GPU code out.
    pub async fn gpu() -> Option<Backend> {
        #[cfg(feature = "webgpu")]
        return Device::wgpu_options().init_async().await.ok().map(Backend);
        #[cfg(not(feature = "webgpu"))]
        None
    }
}
