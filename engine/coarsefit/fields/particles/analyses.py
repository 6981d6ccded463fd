from coarsefit.study import Study


def displacement(study: Study) -> Study:
    return study


def mixture(study: Study) -> Study:
    return study


def trap(study: Study) -> Study:
    return study


def free_energy(study: Study) -> Study:
    return study
