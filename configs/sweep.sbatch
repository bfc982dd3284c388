#!/bin/bash
# Runs one shard of a config in each task of a Slurm job array:
#
#   sbatch configs/sweep.sbatch configs/bases.yaml results/bases
#   loshu merge results/bases -o results/bases      # when all have finished
#
# To run a lost shard again, name it, since an array of one task is shard 1/1:
#
#   sbatch --array=3 configs/sweep.sbatch configs/bases.yaml results/bases 3/8
#
#SBATCH --job-name=loshu
#SBATCH --array=1-8
#SBATCH --cpus-per-task=1
#SBATCH --time=01:00:00

# With --resume, a task that is requeued goes on where it stopped.
exec loshu run "$1" -o "$2" --shard "${3:-auto}" --resume --threads "${SLURM_CPUS_PER_TASK:-1}"
