//! The hasher for data that comes from a user.

/// A randomly keyed hasher for data that comes from a user. On WebAssembly it is the standard library's hasher, because
/// the faster `ahash` would need JavaScript bindings to get its keys.
pub type Keyed = cfg_select! {
    target_family = "wasm" => { std::hash::RandomState }
    _ => { ahash::RandomState }
};
