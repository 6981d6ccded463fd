FROM python:3.11-slim

WORKDIR /app
COPY requirements.txt .
RUN pip install --no-cache-dir --require-hashes -r requirements.txt
COPY . .
RUN pip install --no-cache-dir --no-deps --no-build-isolation . && useradd --create-home coarsefit

USER coarsefit
RUN python -c "from coarsefit.pipeline import warm_up; warm_up()"

# The container's own loopback cannot be published. Keep it private with: docker run -p 127.0.0.1:8000:8000
EXPOSE 8000
CMD ["coarsefit", "serve", "--host", "0.0.0.0"]
