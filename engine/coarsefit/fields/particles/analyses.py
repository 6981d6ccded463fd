"""The analyses of particle tracking and molecular dynamics."""

from coarsefit.fields.particles.displacement import displacement
from coarsefit.fields.particles.free_energy import free_energy
from coarsefit.fields.particles.mixture import mixture
from coarsefit.fields.particles.trap import trap

__all__ = ["displacement", "free_energy", "mixture", "trap"]
