import RowanExecution

extension Option {
    /// The options that choose and order rows, for the window and for `export`.
    static let query: Set<Option> = [.search, .where, .sort, .group, .columns, .offset, .limit]
}

extension Arguments {
    func queryRequest() throws(UsageError) -> QueryRequest {
        var request = QueryRequest()
        request.search = text(.search)
        request.conditions = texts(.where)
        request.sort = texts(.sort)
        request.group = text(.group)
        request.columns = text(.columns)
        request.offset = try number(.offset, atLeast: 0) ?? 0
        request.limit = try number(.limit, atLeast: 0)
        if let condition = request.conditions.first(where: { !QueryRequest.hasOperator($0) }) {
            throw UsageError(
                message:
                    "--where takes 'COL OP VALUE' with one of = != < <= > >= contains matches, not '\(condition)'"
            )
        }
        return request
    }
}
