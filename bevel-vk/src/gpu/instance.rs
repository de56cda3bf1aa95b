//! The Vulkan loader and instance, and the validation layer's messages.

use std::ffi::{CStr, c_char, c_void};
use std::sync::{Arc, Mutex};

use ash::{ext, khr, vk};

use super::device::lock;
use super::{Error, Result};

const VALIDATION_LAYER: &CStr = c"VK_LAYER_KHRONOS_validation";

/// Validation messages and leaks. A clone outlives its device, so it also hears about teardown.
#[derive(Clone, Debug, Default)]
pub struct Messages(Arc<Mutex<Vec<String>>>);

impl Messages {
    /// Removes and returns the messages so far.
    pub fn take(&self) -> Vec<String> {
        std::mem::take(&mut lock(&self.0))
    }

    pub(super) fn push(&self, message: String) {
        lock(&self.0).push(message);
    }
}

pub(super) struct Instance {
    pub raw: ash::Instance,
    pub messages: Messages,
    messenger: Option<(ext::debug_utils::Instance, vk::DebugUtilsMessengerEXT)>,
    /// Keeps the loader's library mapped.
    #[cfg_attr(not(feature = "viewer"), expect(dead_code))]
    pub entry: ash::Entry,
}

impl Instance {
    pub fn new(validation: bool, window_extensions: &[*const c_char]) -> Result<Self> {
        // SAFETY: the system's loader is trusted, and `entry` outlives every call into it.
        let entry = unsafe { ash::Entry::load() }
            .map_err(|_| Error::NoDriver("the Vulkan loader is missing".into()))?;
        let messages = Messages::default();
        let raw = create(&entry, validation.then_some(&messages), window_extensions)?;
        let mut instance = Self {
            raw,
            messages,
            messenger: None,
            entry: entry.clone(),
        };
        if validation {
            let debug = ext::debug_utils::Instance::new(&entry, &instance.raw);
            let info = messenger_info(&instance.messages);
            // SAFETY: the extension is enabled, and `messages` outlives the messenger.
            let messenger = unsafe { debug.create_debug_utils_messenger(&info, None) }?;
            instance.messenger = Some((debug, messenger));
        }
        Ok(instance)
    }

    pub fn validates(&self) -> bool {
        self.messenger.is_some()
    }
}

impl Drop for Instance {
    fn drop(&mut self) {
        // SAFETY: the device and every surface hold this instance, so they are gone already.
        unsafe {
            if let Some((debug, messenger)) = &self.messenger {
                debug.destroy_debug_utils_messenger(*messenger, None);
            }
            self.raw.destroy_instance(None);
        }
    }
}

fn create(
    entry: &ash::Entry,
    validation: Option<&Messages>,
    window_extensions: &[*const c_char],
) -> Result<ash::Instance> {
    let application = vk::ApplicationInfo::default()
        .application_name(c"bevel")
        .api_version(vk::API_VERSION_1_3);
    let mut info = vk::InstanceCreateInfo::default().application_info(&application);
    let mut extensions = window_extensions.to_vec();

    // SAFETY: a query with no preconditions.
    let available = unsafe { entry.enumerate_instance_extension_properties(None) }?;
    if lists(&available, khr::portability_enumeration::NAME) {
        // The loader hides MoltenVK otherwise.
        extensions.push(khr::portability_enumeration::NAME.as_ptr());
        info = info.flags(vk::InstanceCreateFlags::ENUMERATE_PORTABILITY_KHR);
    }

    let layers = [VALIDATION_LAYER.as_ptr()];
    let checks = [vk::ValidationFeatureEnableEXT::SYNCHRONIZATION_VALIDATION];
    let mut features = vk::ValidationFeaturesEXT::default().enabled_validation_features(&checks);
    let mut messenger = validation.map(messenger_info);
    if let Some(messenger) = &mut messenger {
        extensions
            .extend([ext::debug_utils::NAME, ext::validation_features::NAME].map(CStr::as_ptr));
        info = info
            .enabled_layer_names(&layers)
            .push_next(&mut features)
            .push_next(messenger);
    }

    // SAFETY: every name is a C string that lives through the call.
    let created =
        unsafe { entry.create_instance(&info.enabled_extension_names(&extensions), None) };
    created.map_err(|result| match result {
        vk::Result::ERROR_LAYER_NOT_PRESENT => Error::NoValidationLayer,
        vk::Result::ERROR_INCOMPATIBLE_DRIVER => Error::NoDriver("none is installed".into()),
        vk::Result::ERROR_EXTENSION_NOT_PRESENT => {
            Error::NoDriver("none can draw to this display".into())
        }
        other => other.into(),
    })
}

pub(super) fn lists(extensions: &[vk::ExtensionProperties], name: &CStr) -> bool {
    extensions
        .iter()
        .any(|extension| extension.extension_name_as_c_str() == Ok(name))
}

/// General messages are left out: they are the loader's remarks on drivers we do not use.
fn messenger_info(messages: &Messages) -> vk::DebugUtilsMessengerCreateInfoEXT<'static> {
    use vk::{
        DebugUtilsMessageSeverityFlagsEXT as Severity, DebugUtilsMessageTypeFlagsEXT as Kind,
    };
    vk::DebugUtilsMessengerCreateInfoEXT::default()
        .message_severity(Severity::WARNING | Severity::ERROR)
        .message_type(Kind::VALIDATION | Kind::PERFORMANCE)
        .pfn_user_callback(Some(collect))
        .user_data(Arc::as_ptr(&messages.0).cast_mut().cast())
}

unsafe extern "system" fn collect(
    _: vk::DebugUtilsMessageSeverityFlagsEXT,
    _: vk::DebugUtilsMessageTypeFlagsEXT,
    data: *const vk::DebugUtilsMessengerCallbackDataEXT<'_>,
    messages: *mut c_void,
) -> vk::Bool32 {
    // SAFETY: the layer passes valid data, and the pointer that `messenger_info` gave it.
    let (text, messages) = unsafe {
        (
            (*data).message_as_c_str(),
            &*messages.cast::<Mutex<Vec<String>>>(),
        )
    };
    lock(messages).push(text.unwrap_or_default().to_string_lossy().into_owned());
    vk::FALSE
}
