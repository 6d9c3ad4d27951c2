import RowKitGtk

final class CastController: TableController<CastMember> {
    init() {
        super.init(
            title: "Cast",
            table: TableView(source: CastSource(), rows: .registered(CastRenderer.self)))
    }

    override func didActivate(_ member: CastMember) {
        Alert.show(
            member.name, detail: "House \(member.house.rawValue): “\(member.house.motto)”",
            over: self)
    }
}
