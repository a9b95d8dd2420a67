#![no_main]

use carom_levels::Loader;

// With a listing, a map reads its project and the headers of its images, and a world matches its patterns.
libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let loader = Loader::new().listing(["maps/1.tiled-project", "maps/m_2_0.tmx", "maps/m_3_1.tmx"]);
    carom_fuzz::exercise(&loader, input);
    carom_fuzz::exercise(&loader.all_levels(true), input);
});
