import RowanFormatKit
import Translation

extension Format {
    /// CSV and its relatives. Any text can be read this way, so this comes last in a list of formats.
    package static let delimited: Format = Format(
        name: tr("delimited text"), fileExtensions: ["csv", "tsv"], settings: Set(Setting.allCases),
        saving: .bySplicing,
        recognizes: { !$0.isFolder },
        open: { input in
            let text = try input.text()
            let (layout, tables) = try TextTables.open(
                text, fileExtension: input.fileExtension, options: input.options)
            return DelimitedReader(
                text, layout: layout, tables: tables, isTableChosen: input.options.table != nil)
        })
}
