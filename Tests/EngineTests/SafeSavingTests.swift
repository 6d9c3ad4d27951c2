import CLinuxFiles
import Foundation
import TestSupport
import Testing

@testable import Documents
@testable import RowanFiles
@testable import RowanFormatKit
@testable import RowanSupport
@testable import RowanTables

struct SafeSavingTests {
    private let old = "id,name\n1,a\n"
    private let new = "id,name\n1,b\n"
    private let file: EditedFile

    init() throws {
        file = try EditedFile(old)
        try file.set(0, 1, "b")
    }

    @Test(arguments: FileReplacement.Phase.allCases.dropLast())
    func aFailureAtAnyStepLeavesTheOldFileAndTheEdits(step: FileReplacement.Phase) throws {
        let message = failure {
            try file.save {
                $0.willPerform = { if $0 == step { throw DataError.system(code: ENOSPC) } }
            }
        }
        #expect(message.contains("No space left"))
        #expect(file.text == old)
        #expect(file.neighbours == ["data.csv"])
        #expect(file.history.hasUnsavedChanges)
        try file.save()
        #expect(file.text == new)
    }

    @Test func aFailureAfterTheRenameIsAWarning() throws {
        let receipt = try file.save {
            $0.willPerform = { if $0 == .syncFolder { throw DataError.system(code: EIO) } }
        }
        #expect(file.text == new)
        #expect(receipt.warnings.count == 1)
    }

    @Test func aFolderThatCannotBeOpenedForItsSyncIsAWarning() throws {
        let folder = file.folder.path
        defer { rename(folder + "-moved", folder) }
        let receipt = try file.save {
            $0.willPerform = { if $0 == .syncFolder { rename(folder, folder + "-moved") } }
        }
        #expect(receipt.warnings.contains { $0.message.contains("could not be synced") })
    }

    @Test(arguments: [nil, FileReplacement.Phase.sync])
    func aFileThatIsOpenForWritingNeedsConsent(openedAt step: FileReplacement.Phase?) throws {
        let location = FileLocation(file.path)
        let writer = Locked(step == nil ? try OpenFile(location, flags: O_WRONLY) : nil)
        let message = failure {
            try file.save {
                $0.willPerform = {
                    if $0 == step {
                        try writer.withLock { $0 = try OpenFile(location, flags: O_WRONLY) }
                    }
                }
            }
        }
        #expect(message.contains("open for writing"))
        #expect(file.text == old)
        _ = try withExtendedLifetime(writer) { try file.save { $0.consents = [.cutsOffWriter] } }
        #expect(file.text == new)
    }

    @Test func neitherAReaderNorAnEarlierSaveIsTakenForAWriter() throws {
        try file.save()
        let reader = try OpenFile(reading: FileLocation(file.path))
        try file.set(0, 1, "c")
        _ = try withExtendedLifetime(reader) { try file.save() }
        #expect(file.text == "id,name\n1,c\n")
    }

    @Test func aCancelledSaveChangesNothing() {
        let progress = WorkProgress()
        progress.cancel()
        #expect(throws: DataError.cancelled) {
            try file.source.save(
                file.history.current,
                SaveRequest(to: file.version.location, isInPlace: true, expecting: nil),
                progress: progress)
        }
        #expect(file.text == old)
        #expect(file.neighbours == ["data.csv"])
    }

    @Test func aLinkIsFollowedAndTheAttributesStay() throws {
        chmod(file.path, 0o640)
        let hasAttributes = setxattr(file.path, "user.origin", "bank", 4, 0) == 0
        let owner = chown(file.path, 1234, 4321) == 0 ? 1234 : getuid()
        symlink("data.csv", file.folder.path + "/link.csv")
        let linked = try EditedFile(in: file.folder, path: file.folder.path + "/link.csv")
        try linked.set(0, 1, "b")
        try linked.save()
        let status = try #require(FileLocation(file.path).status)
        #expect(file.text == new)
        #expect(status.st_mode & 0o777 == 0o640)
        #expect(status.st_uid == owner)
        #expect(
            try FileManager.default.destinationOfSymbolicLink(atPath: linked.path) == "data.csv")
        #expect(getxattr(file.path, "user.origin", nil, 0) == (hasAttributes ? 4 : -1))
    }

    @Test func hardLinksAreSplitOnlyByConsent() throws {
        link(file.path, file.folder.path + "/twin.csv")
        file.version.stamp = FileStamp(of: file.version.location)
        #expect(failure { try file.save() }.contains("2 hard links"))
        #expect(file.text == old)
        try file.save { $0.consents = [.splitsHardLinks] }
        #expect(file.text == new)
    }

    @Test func aChangeByAnotherProgramIsNoticedUpToTheRename() throws {
        let folder = file.folder
        let theirs = "id,name\n1,theirs\n"
        #expect(throws: DataError.changedOnDisk) {
            try file.save { $0.willPerform = { if $0 == .rename { try folder.write(theirs) } } }
        }
        #expect(file.text == theirs)
        #expect(file.neighbours == ["data.csv"])
    }

    @Test(arguments: [true, false])
    func overwritingAFileThatWasCutShortNeedsThePrivateCopy(hasCopy: Bool) throws {
        if hasCopy {
            try file.source.preserveOriginal(for: file.history.current, progress: WorkProgress())
        }
        truncate(file.path, 3)
        let message = failure { try file.save { $0.expected = nil } }
        #expect(hasCopy ? file.text == new : message.contains("is gone") && file.text == "id,")
    }

    @Test func aDeletedFileCanBeSavedAgain() throws {
        unlink(file.path)
        #expect(throws: DataError.changedOnDisk) { try file.save() }
        try file.save { $0.expected = nil }
        #expect(file.text == new)
    }

    @Test func leftoversGoUnlessASaveStillHoldsThem() throws {
        try file.folder.write("half", to: ".rowan-save-0123456789ab")
        try file.folder.write("mine", to: ".rowan-save-notes")
        let running = try FileReplacement(
            SaveRequest(
                to: FileLocation(file.folder.path + "/other.csv"), isInPlace: false, expecting: nil),
            removesLeftovers: false)
        try file.save()
        #expect(
            file.neighbours == [running.temporary.name, ".rowan-save-notes", "data.csv"].sorted())
    }

    @Test func aNewModeIsNoChangeAndNewContentAtTheOldTimeIs() throws {
        usleep(20_000)
        chmod(file.path, 0o600)
        try file.save()
        let times = try #require(FileLocation(file.path).status.map { [$0.st_atim, $0.st_mtim] })
        usleep(20_000)
        try FileHandle(forWritingTo: URL(filePath: file.path)).write(contentsOf: Data("ID".utf8))
        utimensat(AT_FDCWD, file.path, times, 0)
        #expect(throws: DataError.changedOnDisk) { try file.save() }
    }

    @Test func onlyABusyLockMeansThatAnotherHoldsIt() {
        #expect(
            [EWOULDBLOCK, EBADF, ENOLCK].map(OpenFile.LockOutcome.init) == [
                .heldByAnother, .unavailable, .unavailable,
            ])
    }

    @Test func aSpliceThatReadsBackOtherwiseIsRefused() throws {
        let splicer = try Splicer(
            ScannableText(MemorySource(bytes: Array(old.utf8))), convertsToUTF8: false
        ) { _ in }
        // This reader finds no record where one was written.
        let readBack = ReadBack(splicer) { _ in [] }
        try readBack.willWrite(RecordDigest())
        try splicer.copy(8..<11)
        #expect(
            failure(of: readBack.check)
                == "The rows near row 1 would not read back as they are shown")
    }
}
