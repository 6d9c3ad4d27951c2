import Documents
import Translation

extension TableSource {
    /// The name of the format that a file name's extension stands for, unless that is this source's own.
    func otherFormat(suggestedBy fileName: String) -> String? {
        let ending = String(fileName.lowercased().split(separator: ".").dropFirst().last ?? "")
        guard !format.fileExtensions.contains(ending) else { return nil }
        if let other = formats.first(where: { $0.fileExtensions.contains(ending) }) {
            return other.name
        }
        // People also name these, which Rowan does not open.
        return ["xlsx", "xls", "ods"].contains(ending)
            ? tr("a workbook") : ending == "md" ? tr("Markdown") : nil
    }
}
