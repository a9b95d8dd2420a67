#![no_main]

use carom_levels::Loader;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    carom_fuzz::exercise(&Loader::new(), input);
    carom_fuzz::exercise(&Loader::new().all_levels(true), input);
});
