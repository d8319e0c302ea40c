//! Options' numbers, with Italian for what is wrong with them.

/// Parses a whole number.
pub fn whole(text: &str) -> Result<u64, &'static str> {
    text.parse().map_err(|_| "serve un numero intero, da 0 in su")
}

/// Parses a number above zero, with a decimal point or comma.
pub fn positive(text: &str) -> Result<f64, &'static str> {
    let number = text.replace(',', ".").parse().ok();
    number
        .filter(|number| (0.001..=1e6).contains(number))
        .ok_or("serve un numero tra 0,001 e un milione")
}
