#![no_main]

use carom_levels::Loader;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    // A first cell keeps the input from being taken for XML or JSON.
    carom_fuzz::exercise(&Loader::new(), &[b"#", input].concat());
});
