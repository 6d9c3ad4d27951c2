import RowanFiles
import RowanTables
import Translation

extension ScannableText {
    /// Says that its encoding is a guess, if it is.
    package var warnings: [Finding] {
        encoding.guess.map { [Finding(.guessedEncoding, $0.message)] } ?? []
    }

    /// What is known only once all of the text has been read.
    package var closingWarnings: [Finding] {
        hasTrailingBytes
            ? [Finding(.doubt, tr("The bytes after the end of the gzip data are left out"))] : []
    }
}
