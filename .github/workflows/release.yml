# A tag such as v1.2.0 checks, builds and publishes. Started by hand, it does all but publish.
name: Release

on:
  push:
    tags: ["v[0-9]*"]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: release-${{ github.ref }}

defaults:
  run:
    shell: bash  # with pipefail

env:
  REGISTRY: ${{ vars.CONTAINER_REGISTRY }}

jobs:
  check:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - name: Check that this can be published
        if: github.event_name == 'push'
        run: |
          version=$(python -c 'import tomllib; print(tomllib.load(open("pyproject.toml", "rb"))["project"]["version"])')
          if [ "$GITHUB_REF_NAME" != "v$version" ]; then
            echo "::error::The tag is $GITHUB_REF_NAME, but pyproject.toml has the version $version."
            exit 1
          fi
          if [ -z "$REGISTRY" ]; then
            echo "::error::Set the repository variable CONTAINER_REGISTRY to the host of its container registry."
            exit 1
          fi
      - run: .ci/run

  release:
    needs: check
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    permissions:
      contents: write
      packages: write
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - name: Build the wheel
        run: |
          python -m pip wheel --no-deps --wheel-dir dist .
          cp constraints.txt dist/
          (cd dist && sha256sum -- *.whl constraints.txt > SHA256SUMS)
      - name: Check that it holds the trained models, templates, static files and migrations
        run: |
          git ls-files eval ingest prompts qa_service retrieval | sort |
            diff - <(unzip -Z1 dist/*.whl | grep -v '\.dist-info/' | sort)
      - name: Build the image
        run: |
          docker build --tag pincite \
            --label "org.opencontainers.image.source=$GITHUB_SERVER_URL/$GITHUB_REPOSITORY" \
            --label "org.opencontainers.image.revision=$GITHUB_SHA" \
            --label org.opencontainers.image.licenses=AGPL-3.0-or-later .
      - name: Check that it serves, and asks for a login
        run: |
          docker run --detach --name pincite --init --publish 127.0.0.1:8000:8000 pincite
          trap 'docker logs pincite; docker rm --force --volumes pincite' EXIT
          curl --fail --silent --max-time 10 --retry 60 --retry-delay 5 --retry-all-errors http://127.0.0.1:8000/health
          test "$(curl --silent --output /dev/null --write-out '%{http_code}' http://127.0.0.1:8000/documents)" = 401
      - name: Publish
        if: github.event_name == 'push'
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          version=${GITHUB_REF_NAME#v}
          image=$REGISTRY/${GITHUB_REPOSITORY,,}
          if [[ $version =~ ^[0-9.]+$ ]]; then
            tags=("$version" latest) options=()
          else
            tags=("$version") options=(--prerelease)
          fi
          docker login "$REGISTRY" --username "$GITHUB_ACTOR" --password-stdin <<< "$GH_TOKEN"
          for tag in "${tags[@]}"; do
            docker tag pincite "$image:$tag"
            docker push "$image:$tag"
          done
          changelog=$GITHUB_SERVER_URL/$GITHUB_REPOSITORY/blob/$GITHUB_REF_NAME/CHANGELOG.md
          gh release create "$GITHUB_REF_NAME" dist/* --repo "$GITHUB_REPOSITORY" --verify-tag "${options[@]}" \
            --title "Pincite $version" --notes "Before upgrading, read [the changelog]($changelog). Image: \`$image:$version\`"
