//! What can go wrong on the GPU.

use ash::vk;

/// The result of anything that uses the GPU.
pub type Result<T, E = Error> = std::result::Result<T, E>;

const WHAT_TO_INSTALL: &str = if cfg!(target_os = "macos") {
    "install the Vulkan SDK, which includes MoltenVK"
} else if cfg!(windows) {
    "install your graphics card's current driver"
} else {
    "install your graphics card's driver and the loader (on Debian or Ubuntu: `apt install \
     libvulkan1 mesa-vulkan-drivers`, which also draws in software without a card)"
};

/// Why the GPU could not do something. Each message is one line, except a shader compiler's.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// There is no loader, no driver, or no device with Vulkan 1.3.
    #[error("no usable Vulkan 1.3 driver ({0}); {WHAT_TO_INSTALL}")]
    NoDriver(String),
    /// Validation was asked for, but its layer is missing.
    #[error(
        "the Vulkan validation layer is missing (on Debian or Ubuntu: `apt install vulkan-validationlayers`)"
    )]
    NoValidationLayer,
    /// No usable device has the name or number asked for.
    #[error("no usable device matches \"{wanted}\"; choose from {}", .usable.join(", "))]
    NoSuchDevice {
        /// The name or number.
        wanted: String,
        /// The number and name of each device that would do.
        usable: Vec<String>,
    },
    /// Memory ran out. What existed before still works.
    #[error("out of GPU memory; try a smaller picture, fewer samples or a smaller model")]
    OutOfMemory,
    /// The driver reset or the card went away. Nothing made from this device works any more.
    #[error("the GPU was lost (a driver reset or a removed card); start again")]
    DeviceLost,
    /// Something is past one of the device's limits.
    #[error("{what} is {size}, but this device allows 1 to {limit}")]
    Limit {
        /// What was measured, with its unit.
        what: String,
        /// The size asked for.
        size: u64,
        /// The largest size allowed.
        limit: u64,
    },
    /// The device lacks a feature.
    #[error("this device does not support {0}")]
    Unsupported(String),
    /// The data given to the renderer does not fit together.
    #[error("{0}")]
    Input(String),
    /// An edited shader does not compile.
    #[error("{0}")]
    Shader(String),
    /// The allocator failed, other than for lack of memory.
    #[error("GPU memory: {0}")]
    Allocator(gpu_allocator::AllocationError),
    /// Any other failed Vulkan call.
    #[error("Vulkan: {0}")]
    Vulkan(vk::Result),
}

impl Error {
    /// Checks that `size` is from 1 to `limit`.
    pub(crate) fn check_limit(
        size: u64,
        limit: impl Into<u64>,
        what: impl FnOnce() -> String,
    ) -> Result<()> {
        let limit = limit.into();
        if (1..=limit).contains(&size) {
            return Ok(());
        }
        let what = what();
        Err(Self::Limit { what, size, limit })
    }
}

impl From<vk::Result> for Error {
    fn from(result: vk::Result) -> Self {
        match result {
            vk::Result::ERROR_OUT_OF_DEVICE_MEMORY | vk::Result::ERROR_OUT_OF_HOST_MEMORY => {
                Self::OutOfMemory
            }
            vk::Result::ERROR_DEVICE_LOST => Self::DeviceLost,
            other => Self::Vulkan(other),
        }
    }
}

impl From<gpu_allocator::AllocationError> for Error {
    fn from(error: gpu_allocator::AllocationError) -> Self {
        match error {
            gpu_allocator::AllocationError::OutOfMemory => Self::OutOfMemory,
            other => Self::Allocator(other),
        }
    }
}
