//! The caller's pointers, checked as far as they can be.

use crate::status::{Failure, Result};
use std::mem::MaybeUninit;

/// Refuses a null pointer, which arrives as `None`.
pub(crate) fn required<T>(name: &str, reference: Option<T>) -> Result<T> {
    reference.ok_or_else(|| Failure::argument(format!("{name} is null")))
}

/// # Safety
/// Unless it is null or misaligned, `start` points to `count` values that stay unchanged for `'a`.
pub(crate) unsafe fn array<'a, T>(name: &str, start: *const T, count: usize) -> Result<&'a [T]> {
    if count == 0 {
        return Ok(&[]);
    }
    check(name, start, count)?;
    // SAFETY: what `check` leaves open, the caller promises.
    Ok(unsafe { std::slice::from_raw_parts(start, count) })
}

/// # Safety
/// As for [`array`].
pub(crate) unsafe fn optional_array<'a, T>(
    name: &str,
    start: *const T,
    count: usize,
) -> Result<Option<&'a [T]>> {
    // SAFETY: the caller's promise.
    (!start.is_null())
        .then(|| unsafe { array(name, start, count) })
        .transpose()
}

fn check<T>(name: &str, start: *const T, count: usize) -> Result {
    let fault = if start.is_null() {
        "is null"
    } else if !start.is_aligned() {
        "is misaligned"
    } else if std::alloc::Layout::array::<T>(count).is_err() {
        "is larger than memory"
    } else {
        return Ok(());
    };
    Err(Failure::argument(format!("{name} {fault}")))
}

/// Null for an empty array, where Rust would give a dangling address.
pub(crate) fn start_of<T>(values: &[T]) -> *const T {
    if values.is_empty() {
        std::ptr::null()
    } else {
        values.as_ptr()
    }
}

/// # Safety
/// Unless it is null or misaligned, `address` is writable for `'a`.
pub(crate) unsafe fn output<'a, T>(address: *mut T) -> Result<&'a mut MaybeUninit<T>> {
    check("the output", address, 1)?;
    // SAFETY: what `check` leaves open, the caller promises.
    Ok(unsafe { &mut *address.cast() })
}
