import RowanModel
import Translation

extension WindowAction {
    static let toggleSteps = toggling(.steps, "steps-pane", tr("Steps"), key: "<Shift>F9")
    static let saveRecipe = onRecipe("save-recipe", tr("Save R_ecipe…")) {
        $0.save(asksWhere: true)
    }
    static let runningElsewhere = [
        onRecipe("run-on-file", tr("Run the Steps on Another File…")) { $0.runOnAnother(.openOne) },
        onRecipe("run-on-folder", tr("Run the Steps on Another Folder…")) {
            $0.runOnAnother(.openFolder)
        },
    ]
    static let combinedFiles = [
        onScreen("files", tr("Files of This Table…")) { $0.session.tab?.files.askToLeaveOut() },
        onScreen("same-columns", tr("Join Columns of Different Files…")) {
            $0.session.tab?.files.askToJoinColumns()
        },
    ].map { $0.only { $0.tab?.files.isAvailable == true } }

    private static func onRecipe(
        _ name: String, _ title: String, perform: @escaping (RecipeCommands) -> Void
    ) -> WindowAction {
        onScreen(name, title) { ($0.session.tab?.recipes).map(perform) }.only {
            $0.tab?.recipes.canSave == true
        }
    }
}
