#![no_main]

use carom_levels::Loader;

libfuzzer_sys::fuzz_target!(|input: &[u8]| carom_fuzz::exercise(
    &Loader::new(),
    &[b"return {", input].concat()
));
