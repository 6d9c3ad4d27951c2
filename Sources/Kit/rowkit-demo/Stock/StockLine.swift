import Observation
import RowKit

/// A product as the stockroom sees it. Whatever shows it follows its changes.
@MainActor @Observable
final class StockLine: Identifiable {
    enum Shelf: String, CaseIterable {
        case front = "Front"
        case back = "Back"
        case cellar = "Cellar"
    }

    struct BadCount: Error, CustomStringConvertible {
        let description = "Type a whole number from 0 to 9999"
    }

    let product: Product
    var name: String
    var shelf = Shelf.front
    var isListed = true
    private(set) var count: Int

    init(_ product: Product) {
        self.product = product
        name = product.name
        count = product.stock
    }

    func setCount(_ text: String) throws {
        guard let number = Int(text), (0...9999).contains(number) else { throw BadCount() }
        count = number
    }
}

struct StockLinePresenter: Presenter {
    let line: StockLine

    var title: String { line.name }

    var cells: [Cell] {
        Cell.textField("Name", line.name) { line.name = $0 }
        Cell.textField("Count", String(line.count), commit: line.setCount)
        Cell.choice("Shelf", line.shelf, among: StockLine.Shelf.allCases, name: \.rawValue) {
            line.shelf = $0
        }
        Cell.checkBox("Listed", line.isListed) { line.isListed = $0 }
        Cell.keyValue("Product", line.product.name)?.leading {
            ProductPresenter(product: line.product)
        }
    }
}
