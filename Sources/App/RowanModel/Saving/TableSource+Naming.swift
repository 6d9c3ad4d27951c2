import Documents
import RowanExecution
import RowanFiles
import Translation

extension TableSource {
    /// The name of the format that a file name's extension stands for, unless that is this source's own.
    func otherFormat(suggestedBy fileName: String) -> String? {
        let ending = String(fileName.lowercased().split(separator: ".").dropFirst().last ?? "")
        guard format.copyExtension == nil, !format.fileExtensions.contains(ending) else {
            return nil
        }
        if let other = formats.first(where: { $0.fileExtensions.contains(ending) }) {
            return other.name
        }
        // Rowan exports this, but does not open it.
        return ending == "md" ? tr("Markdown") : nil
    }

    /// The name that Save As suggests.
    func nameToSaveAs(from file: FileLocation?) -> String {
        guard let ending = format.copyExtension else {
            return file?.name ?? "\(FileLocation.untitled.title).\(summary.identifier)"
        }
        let stem = file?.stem ?? FileLocation.untitled.title
        return (format.fileExtensions.contains(ending) ? tr("%s-edited", stem) : stem) + "."
            + ending
    }
}
