import RowanPlans

/// How the view's state and its query keep in step.
extension TableSession {
    /// Goes back to the last query that ran to its end. Returns whether anything was under way.
    @discardableResult
    func stopQuery() -> Bool {
        guard query.isBusy else { return false }
        abandonQuery()
        return true
    }

    func abandonQuery() {
        // If the settled query is itself being run again, only the plain one is at hand.
        var settled = query.settled
        settled.columns = state.query.columns
        if mode != .sections, mode != .gallery { settled.group = nil }
        if settled == state.query {
            settled = Query()
            settled.columns = state.query.columns
        }
        change { state in
            state.query = settled
            state.adoptGroupOfQuery()
            if settled.group == nil, state.mode == .sections { state.mode = .list }
            if settled.group == nil, state.mode == .gallery { state.groupsGallery = false }
        }
    }

    func group(for state: ViewState) -> GroupColumn? {
        if state.mode == .gallery { return galleryGroup(for: state) }
        guard state.mode == .sections, let column = column(for: .group, in: state) else {
            return nil
        }
        return GroupColumn(
            column, period: table.column(column)?.type.isDate == true ? state.period : nil)
    }
}
