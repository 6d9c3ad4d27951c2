import RowKit

/// The cast, sorted by name.
final class CastSource: TableDataSource {
    let changes = ChangeNotifier()
    private let members = CastMember.all.sorted { $0.name < $1.name }

    func itemCount(inSection section: Int) -> Int { members.count }

    func item(at indexPath: IndexPath) -> CastMember { members[indexPath.row] }

    func indexPath(of member: CastMember) -> IndexPath? {
        members.firstIndex(of: member).map { IndexPath(row: $0) }
    }
}
