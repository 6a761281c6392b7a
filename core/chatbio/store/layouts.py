"""Where each field of a result is stored. This table, and not the names in the code, is the stored format.

A record is stored as a list, in the order given here. To rename a field, rename it here. To add one, put it at the
end of its line and give it a default, which older cases get. To drop one, or change what it means, leave “-” in
its place. Nothing that a release has stored ever moves. A code is stored as its enum's value, which never changes.
"""

from dataclasses import dataclass

from chatbio import decision, model, pairs, results, set_aside
from chatbio.results import studies


@dataclass(frozen=True)
class Manifest:
    """Material with each writer's messages in blobs of their own, which the runs of a case share."""

    material: model.Material
    blobs: list[list[str]]


# Every kind of run begins with these. Once released, a field that is added to `Run` goes at the end of each kind.
_RUN = "request candidates reference questioned profiles checks map policy_version"
_ATTRIBUTION = f"{_RUN} split results cleaning case_failed draws set_aside policy"

LAYOUTS: dict[type, str] = {
    Manifest: "material blobs",
    model.Material: "writers questioned language draws wider",
    model.Writer: "name messages role aliases basis population",
    model.Draw: "population fits for_others",
    model.Population: "name language source terms genres first last writers messages words sha256",
    model.WriterFit: "writer taken words genres same_genre same_lines likeness candidate",
    model.QuestionedText: "name messages",
    model.Request: "question methods seed scale explained normalise words closed_set restored",
    model.MethodChoice: "name settings",
    model.VerbalScale: "name steps",
    results.AttributionRun: _ATTRIBUTION,
    results.VerificationRun: _ATTRIBUTION,
    results.LinkingRun: f"{_RUN} linking cleaning case_failed draws set_aside",
    results.RollingRun: f"{_RUN} method timelines cleaning case_failed draws set_aside",
    results.Profile: "name role messages words first last threads genres script exhibits retyped",
    results.Check: "code level writers texts values places",
    results.Cleaning: "writers kept questioned masks",
    results.Place: "exhibit locator",
    results.Split: "by folds one_document",
    results.MethodResult: "method - - - settings findings validations by_message",
    results.Finding: (
        "text outcome reason scores ratios bounds length unlike closer_reference first_without_topic "
        "first_without_keyboard evidence decision habit turn closest_reference second_account_of little_known "
        "habit_is_outline"
    ),
    results.Evidence: "writer weights spans additive habits",
    results.Habit: "kind form weight places usage examples",
    results.HabitUse: "writer count words of days dated",
    decision.Decision: "outcome ratios tests",
    decision.Tested: "criterion value limit passed",
    decision.Policy: (
        "version most_copied open_set_writers reference_distance fewest_trials most_cllr foreign unusual remote "
        "remote_by_subject held_ratio least_ratio least_odds false_naming subject_decides many_candidates "
        "false_naming_strict habit_allowance ratio_without_habit typical rare wording_behind least_known "
        "second_account group_apart lone_apart doubtful_apart doubtful_ratio as_own"
    ),
    set_aside.SetAside: "kind wording examples messages restored",
    results.EvidenceSpan: "start end weight ngram kind ngram_start ngram_end usage examples",
    results.WriterUsage: "writer count rate",
    results.Example: "writer message exhibit locator before match after",
    results.Validation: "length writers accuracy chance macro_f1 log_loss cmc confusion ratios cmc_of_all",
    results.RatioValidation: (
        "cllr cllr_min bounds same_writer different_writer same_writer_trials different_writer_trials "
        "named_right named_wrong outsider_named excluded"
    ),
    results.Rate: "value low high trials",
    results.Linking: "links threshold found false_links left_out",
    results.OneHandRun: f"{_RUN} pairs groups validations policy cleaning case_failed draws set_aside",
    results.PairValidation: (
        "length genres writers cllr highest_cllr limit joined_right joined_wrong parted_right parted_wrong"
    ),
    pairs.PairFinding: "first second outcome tests log10_lr interval bounded held validation",
    results.Link: "first second score linked shared",
    results.Timeline: "text starts ends scores changes tested",
    results.WriterChange: "offset line before after",
    results.Map: "writers texts points branches",
    results.Branch: "left right height support",
    studies.StudyResult: "name seed protocol comparisons refusals best coverage variances searches cmc respelt tuning",
    studies.StudyProtocol: "writers by folds messages majority significant",
    studies.ComparisonResult: "code values columns arms leader rivals worse guessing",
    studies.ArmResult: "row column measures",
    studies.ArmMeasures: "queries accuracy deviation macro_f mcnemar paired_t log_loss accuracy_by_fold loss_by_fold",
    studies.Guessing: "column at_random majority",
    studies.DictionaryCoverage: "ranking size n ngrams of_distinct of_occurrences",
    studies.GridSearch: "classifier best tried combinations",
    studies.TuningResult: "method tuned defaults choices search",
    studies.FoldChoice: "settings in_search",
    # Only format 1 stored a study in words.
    results.Study: "name title summary tables charts best seed",
    results.Table: "title columns rows",
    results.Chart: "title x_label y_label x series boxes",
    results.Series: "name values",
}
