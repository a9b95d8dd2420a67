/// Implements `Clone` with a `clone_from` that reuses each field's memory, which the derived one
/// does not. This is what lets a snapshot be saved and restored without allocating.
macro_rules! clone_reusing_memory {
    ($name:ident { $($field:ident),* $(,)? } $(except { $($scratch:ident),* })?) => {
        impl Clone for $name {
            fn clone(&self) -> Self {
                Self { $($field: self.$field.clone(),)* $($($scratch: Default::default()),*)? }
            }

            fn clone_from(&mut self, source: &Self) {
                $(self.$field.clone_from(&source.$field);)*
            }
        }
    };
}
pub(crate) use clone_reusing_memory;
