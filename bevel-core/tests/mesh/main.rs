//! Tests of the analysis and the classic method, and of what all builders promise alike.

mod classic_blend;
mod classic_profiles;
mod normals;
mod refusals;
mod support;
mod topology;
mod welding;
