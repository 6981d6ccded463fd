"""Every estimator is (series, model, options, control) -> Fit."""

METHODS = {
    "auto": "Gapped moments, then the likelihood wherever it is both needed and borne out by the data.",
    "gapped-moments": "Martingale identities weighted by what was measured a gap earlier. "
    "For long records, fast dynamics and correlated noise.",
    "likelihood": "A hidden diffusion seen through interval averaging and white noise. For short or coarse records.",
}
