import RowanExecution
import RowanPlans

extension Arguments {
    func planRequest() throws(UsageError) -> PlanRequest {
        var request = PlanRequest()
        request.search = text(.search)
        request.conditions = texts(.where)
        request.sort = texts(.sort)
        request.group = text(.group)
        request.columns = text(.columns)
        request.offset = try number(.offset, atLeast: 0) ?? 0
        request.limit = try number(.limit, atLeast: 0)
        request.isCounting = has(.count)
        request.keys = texts(.by)
        request.across = text(.across)
        request.totals = texts(.total)
        if let total = request.totals.first(where: { PlanRequest.total(in: $0) == nil }) {
            let functions = Total.Function.allCases.map(\.rawValue).joined(separator: ", ")
            throw UsageError(
                message: "--total takes count, or FUNC:COL with one of \(functions), not '\(total)'"
            )
        }
        if let condition = request.conditions.first(where: { !PlanRequest.hasOperator($0) }) {
            throw UsageError(
                message:
                    "--where takes 'COL OP VALUE' with one of = != < <= > >= contains matches, not '\(condition)'"
            )
        }
        return request
    }
}
