//! Questions about a whole space, not about one path. Each is a method of
//! [`Search`](crate::Search).

mod layers;

pub use layers::Layers;
