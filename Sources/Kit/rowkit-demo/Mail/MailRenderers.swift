import RowKit
import RowKitGtk

/// It reads the folder as it draws, and so is drawn again when that is renamed or gets mail.
struct FolderRenderer: ItemRenderer, ComposedRenderer {
    let item: Folder

    var accessibleText: String { "\(item.name), \(item.messages.count)" }

    var body: CellPart {
        CellPart.hStack {
            CellPart.text(item.name).expanding()
            if !item.messages.isEmpty { CellPart.badge(String(item.messages.count)) }
        }
    }
}

/// A subject over as many lines as the body takes.
struct MessageRenderer: ItemRenderer, ComposedRenderer {
    let item: Message

    var accessibleText: String { item.subject }

    var body: CellPart {
        CellPart.vStack {
            CellPart.text(item.subject, font: .bold)
            CellPart.text(item.body, isSecondary: true, wraps: true)
        }
    }
}
