//! Picks items out of a batch without a branch for each.
//!
//! Which sides are creases, or come after their twins, is too irregular for a processor to guess. Listing
//! them first and working on the list costs far less than guessing wrong.

/// The most items sifted at once: few enough that what they touch stays in the first cache.
pub(crate) const BATCH: usize = 256;

/// Lists in `room` the items that come with `true`, of at most [`BATCH`].
#[inline(always)]
pub(crate) fn sift<T>(room: &mut [T; BATCH], items: impl Iterator<Item = (T, bool)>) -> &[T] {
    let mut count = 0;
    for (item, keep) in items {
        room[count % BATCH] = item;
        count += usize::from(keep);
    }
    &room[..count]
}
