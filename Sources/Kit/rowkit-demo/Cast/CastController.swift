import RowKit
import RowKitGtk

final class CastController: TableController<CastMember> {
    init() {
        super.init(
            title: "Cast",
            table: TableView(source: CastSource(), rows: .registered(CastRenderer.self)))
        table.highlightDelegate = HighlightHandler(onChange: { [weak self] member, state in
            self?.title = state == .none ? "Cast" : "Cast: “\(member.house.motto)”"
        })
    }

    override func didActivate(_ member: CastMember) {
        Alert.show(
            member.name, detail: "House \(member.house.rawValue): “\(member.house.motto)”",
            over: self)
    }
}
