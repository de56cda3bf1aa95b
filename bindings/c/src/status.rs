//! Status codes and their messages.

use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};

/// Whether a call worked.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub enum BevelStatus {
    /// It did.
    Ok,
    /// A pointer is null or misaligned, or a constant is unknown.
    InvalidArgument,
    /// The mesh, radius or stored field was refused.
    InvalidInput,
    /// A bug in this library. The builder can still be used.
    InternalError,
}

pub(crate) struct Failure(BevelStatus, String);

pub(crate) type Result<T = ()> = std::result::Result<T, Failure>;

impl Failure {
    pub(crate) fn argument(message: String) -> Self {
        Self(BevelStatus::InvalidArgument, message)
    }
}

impl<E: std::error::Error> From<E> for Failure {
    fn from(error: E) -> Self {
        Self(BevelStatus::InvalidInput, error.to_string())
    }
}

thread_local! {
    static LAST_ERROR: RefCell<CString> = RefCell::default();
}

/// Why this thread's latest failed call failed. Never null, and valid until its next failure.
#[unsafe(no_mangle)]
pub extern "C" fn bevel_last_error() -> *const c_char {
    // A caller's own thread-exit code can run after ours.
    LAST_ERROR
        .try_with(|message| message.borrow().as_ptr())
        .unwrap_or(c"".as_ptr())
}

/// Runs the body of an exported function. Every build starts by resetting its scratch memory, so a
/// panic leaves nothing behind that matters.
pub(crate) fn guard(body: impl FnOnce() -> Result) -> BevelStatus {
    let Failure(status, message) = match catch_unwind(AssertUnwindSafe(body)) {
        Ok(Ok(())) => return BevelStatus::Ok,
        Ok(Err(failure)) => failure,
        Err(panic) => {
            let text = panic.downcast_ref::<String>().map(String::as_str);
            let text = text.or(panic.downcast_ref().copied()).unwrap_or("panic");
            Failure(BevelStatus::InternalError, format!("bug in bevel: {text}"))
        }
    };
    let _ = LAST_ERROR.try_with(|last| last.replace(CString::new(message).unwrap_or_default()));
    status
}

/// The choice that a C constant stands for. Constants are plain integers, since C can put any value in an enum.
pub(crate) fn choose<T: Copy>(what: &str, constant: u32, choices: &[T]) -> Result<T> {
    let choice = choices.get(constant as usize).copied();
    choice.ok_or_else(|| Failure::argument(format!("there is no {what} {constant}")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_a_status() {
        assert_eq!(guard(|| panic!("on purpose")), BevelStatus::InternalError);
        LAST_ERROR
            .with_borrow(|message| assert_eq!(message.as_c_str(), c"bug in bevel: on purpose"));
    }
}
