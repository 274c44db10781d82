//! Implements `Debug` for types that hold a closure or a space. A derive would require those fields to implement
//! `Debug` too.

/// Implements `Debug` with the type's name alone.
macro_rules! opaque_debug {
    ($name:ident<$($parameter:tt $(: $bound:path)?),*>) => {
        impl<$($parameter $(: $bound)?),*> std::fmt::Debug for $name<$($parameter),*> {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.debug_struct(stringify!($name)).finish_non_exhaustive()
            }
        }
    };
}
pub(crate) use opaque_debug;
