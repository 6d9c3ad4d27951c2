import FoundationEssentials
import RowKit
import Translation

extension TableView {
    /// Decides whether a link in a cell opens. With none, every link does.
    public var linkPolicy: (any LinkPolicy)? {
        get { assembly.scene.links.policy }
        set { assembly.scene.links.policy = newValue }
    }

    /// Opens a link that is allowed. The default hands it to the desktop.
    public var openLink: (URL) -> Void {
        get { assembly.scene.links.launch }
        set { assembly.scene.links.launch = newValue }
    }

    func launch(_ url: URL) {
        guard let problem = launch(address: url.absoluteString) else { return }
        Alert.show(tr("Cannot Open the Link"), detail: problem, over: self)
    }
}
