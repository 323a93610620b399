//! Text for a terminal.

/// Keeps what users wrote from moving the cursor or changing colours.
pub fn plain(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// The first row is the header.
pub fn table(rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let mut rows = rows.into_iter().map(|row| row.iter().map(|cell| plain(cell)).collect::<Vec<_>>());
    let mut table = comfy_table::Table::new();
    table.load_style(comfy_table::presets::ASCII_MARKDOWN).set_header(rows.next().unwrap_or_default()).add_rows(rows);
    table.to_string()
}

/// Unlike `println!`, it returns an error if the reader has gone.
pub fn print(text: &str) -> anyhow::Result<()> {
    Ok(std::io::Write::write_all(&mut std::io::stdout(), format!("{text}\n").as_bytes())?)
}

/// One line that names the file and the cause.
pub fn report(error: &anyhow::Error) {
    eprintln!("stillyou: {}", plain(&format!("{error:#}")));
}
