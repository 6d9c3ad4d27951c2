import RowanExecution
import RowanPlans

extension Arguments {
    func planRequest() throws(UsageError) -> PlanRequest {
        var request = PlanRequest()
        request.search = text(.search)
        request.conditions = try conditions(.where)
        _ = try conditions(.or)
        request.alternatives = try texts(.or, after: .where)
        for (index, words) in try texts(.show, after: .total) {
            guard words.count == 1, let show = Total.Show(rawValue: words[0]) else {
                throw UsageError(
                    message: "--show takes one of share, change and running, once for each --total")
            }
            request.shows[index] = show
        }
        request.top = try number(.top, atLeast: 1)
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
        return request
    }

    func conditions(_ option: Option) throws(UsageError) -> [String] {
        try texts(option).map { condition throws(UsageError) in
            try option.checked(condition: condition)
        }
    }
}

extension Option {
    func checked(condition: String) throws(UsageError) -> String {
        guard PlanRequest.hasOperator(condition) else {
            throw UsageError(
                message:
                    "\(spelling) takes 'COL OP VALUE' with one of = != < <= > >= contains lacks starts ends matches, not '\(condition)'"
            )
        }
        return condition
    }
}
